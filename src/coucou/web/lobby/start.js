/** Starting a game, and what to do when there are too few for one. */

import { h } from "../dom.js";
import { setup } from "../setup.js";
import { t } from "../text.js";
import { button } from "../ui/controls.js";
import { settling, singleTap } from "../ui/double-tap.js";
import { openDialog } from "../ui/screen.js";
import { watch } from "./entrance.js";

/** @import { Table } from "../table/table.js" */

/** @param {Table} table */
export function estimate({ info }) {
  return h("p", { class: "estimate" }, t("web.minutes", { count: info.minutes }));
}

/**
 * The host's button, or what the others have in its place.
 * @param {Table} table
 * @param {string} text
 */
export function starter(table, text) {
  if (!table.you.length) return button("web.sit", () => watch(false), { look: "gold" });
  if (!table.isHost) {
    return h("p", { class: "awaiting" }, t("web.start.waiting", { name: table.hostName }));
  }
  const start = () => table.do({ type: "start" });
  const offer = () => openDialog(() => tooFew(table));
  const action = missing(table) > 0 ? offer : singleTap(start);
  return button(text, action, { look: "red", off: settling() });
}

/** @param {Table} table */
function missing({ info }) {
  return info.rules.min_players - info.players.filter((player) => player.plays_next).length;
}

/**
 * @param {Table} table
 * @returns {import("../ui/screen.js").Sheet | null}
 */
function tooFew(table) {
  const short = missing(table);
  if (table.inProgress || short <= 0) return null;
  const needed = table.info.rules.min_players;
  const here = needed - short;
  const { min: fewest } = /** @type {{min: number}} */ (setup.options.min_players);
  /** @param {string} remedy */
  const start = (remedy) => singleTap(() => table.do({ type: "start", if_short: remedy }));
  return {
    title: t("web.short.title"),
    body: [
      h("p", {}, t("web.short.about", { count: needed })),
      button("web.short.bots", start("add_bots"), { look: "red", values: { count: short } }),
      here >= fewest && button("web.short.lower", start("lower_minimum"), { values: { here } }),
    ],
  };
}
