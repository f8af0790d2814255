// Usage: node serve.cjs PORT [FOLDER]. With a folder, matches are kept in flat files there.

const { FlatFile, Origins, Server } = require("boardgame.io/server");
const coucou = require("./game.cjs");

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;

Server({ games: [coucou], origins: [Origins.LOCALHOST], db })
  .run({ port: { host: "127.0.0.1", port: Number(port) } })
  // Every two minutes the flat files are swept, and a half-written one crashes the server.
  .then(() => db && require("node-persist").defaultInstance.stopExpiredKeysInterval());
