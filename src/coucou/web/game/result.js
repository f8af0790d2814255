/** The end of a game: the winner, what comes next, and the evening's tally. */

import { h } from "../dom.js";
import { starter } from "../lobby/start.js";
import { recordLinks } from "../table/menu.js";
import { language, t } from "../text.js";
import { button } from "../ui/controls.js";
import { settling } from "../ui/double-tap.js";
import { emblem } from "../ui/pictures.js";
import { victory } from "./narration.js";

/** @import { Table } from "../table/table.js" */
/** @import { Won } from "../table/wire.js" */

/**
 * @param {Table} table
 * @param {Won} won
 */
export function result(table, won) {
  const toLobby = () => table.do({ type: "end_game" });
  return h(
    "section",
    { class: "result stack" },
    laurels(table, won),
    starter(table, "web.again"),
    h(
      "div",
      { class: "row" },
      recordLinks(table),
      table.isHost && button("web.to_lobby", toLobby, { off: settling() }),
    ),
    tally(table),
  );
}

/**
 * @param {Table} table
 * @param {Won} won
 */
export function laurels(table, won) {
  const pot = table.info.game?.pot;
  return h(
    "div",
    { class: "laurels" },
    emblem("crown"),
    h("h2", {}, victory(table, won)),
    !!pot && h("p", {}, t("web.pot.won", { count: pot })),
  );
}

/**
 * @param {Table} table
 * @param {number} [most] How many of the leaders to list.
 */
export function tally(table, most) {
  const ranked = table.players.sort((a, b) => b.wins - a.wins || b.tokens - a.tokens);
  const staked = ranked.some((player) => player.tokens !== 0);
  const signed = new Intl.NumberFormat(language(), { signDisplay: "exceptZero" });
  const columns = ["player", "wins", ...(staked ? ["tokens"] : [])];
  return h(
    "table",
    { class: "tally" },
    h("caption", {}, t("web.tally")),
    h(
      "tr",
      {},
      columns.map((name) => h("th", { scope: "col" }, t(`web.tally.${name}`))),
    ),
    ranked
      .slice(0, most)
      .map(({ name, wins, tokens }) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, h("bdi", {}, name)),
          h("td", {}, wins),
          staked && h("td", {}, signed.format(tokens)),
        ),
      ),
  );
}
