/** One kind line about a costly move, from the verdict of its deal until the player's next move. */

import { deviceKeyFor } from "../device-key.js";
import { h } from "../dom.js";
import { request } from "../http.js";
import { Lookup } from "../lookup.js";
import { prefers } from "../preferences.js";
import { language, t } from "../text.js";
import { announce } from "../ui/announcer.js";

/** @import { Table } from "../table/table.js" */

/** @type {Lookup<{tip: {deal: number, text: string} | null}>} */
const tips = new Lookup();

/** @param {Table} table */
export function tip(table) {
  const { code, deal, soleSeat: seat } = table;
  const decided = deal.showdown ? deal.number : deal.number - 1;
  const hasMoved = deal.moves.some((move) => move.seat === seat);
  const wanted = seat !== null && table.isSolo && prefers("tips");
  if (!wanted || decided < 1 || (hasMoved && !deal.showdown)) {
    tips.forget();
    return null;
  }
  const shown = tips.latest?.tip;
  // One who is out has no more moves to ask about.
  const about = [code, table.info.games, table.chipsAt(seat) && decided, language()].join();
  const ask = () =>
    request(`t/${code}/tip.json`, { token: deviceKeyFor(code), language: language() });
  // The game goes on without a tip, and the page says by itself when the server is away.
  tips.get(about, ask, ({ tip }) => tip && tip.deal !== shown?.deal && announce(tip.text));
  return shown ? h("p", { class: "tip" }, h("b", {}, t("solo.tip", shown)), " ", shown.text) : null;
}
