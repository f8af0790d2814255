/** The part of the game that everyone sees: the seats, the talon, the basket and the news. */

import { classes, h } from "../dom.js";
import { t } from "../text.js";
import { emblem } from "../ui/pictures.js";
import { latestNews } from "./narration.js";
import { ring } from "./ring.js";
import { lyingCard, seats } from "./seats.js";

/** @import { Table } from "../table/table.js" */

const LONG_NEWS = 56;

/**
 * @param {Table} table
 * @param {Node | null} [centrepiece] It takes the place of the headline.
 */
export function felt(table, centrepiece) {
  const { width, height } = ring(table.seated.length);
  const style = { "--seat-width": width, "--seat-height": height };
  const look = classes("felt", table.deal.showdown && "showdown");
  return h(
    "section",
    { class: look, "aria-label": t("web.felt"), style },
    h("div", { class: "cloth" }, seats(table), middle(table, centrepiece)),
  );
}

/**
 * @param {Table} table
 * @param {Node | null} [centrepiece]
 */
function middle(table, centrepiece) {
  const paid = table.seated.reduce(
    (sum, _, seat) => sum + table.rules.chips - table.chipsAt(seat),
    0,
  );
  const news = latestNews(table);
  const pot = table.info.game?.pot;
  return h(
    "div",
    { class: "middle" },
    pile("talon", lyingCard(table, null), t("web.talon")),
    h(
      "div",
      { class: "news" },
      centrepiece ?? h("p", { class: "headline" }, headline(table)),
      h("p", { class: classes("latest", news.length > LONG_NEWS && "long") }, news),
    ),
    h(
      "div",
      { class: "stakes" },
      pile("basket", emblem("basket"), t("web.basket"), paid),
      !!pot && pile("pot", emblem("pot"), t("web.pot"), pot),
    ),
  );
}

/**
 * @param {string} name
 * @param {Node} picture
 * @param {string} label
 * @param {number} [count]
 */
function pile(name, picture, label, count) {
  const amount = count !== undefined && h("b", {}, t("web.number", { number: count }));
  const caption = h("figcaption", {}, h("span", { class: "label" }, label), " ", amount);
  return h("figure", { class: `pile ${name}-pile`, "data-key": name }, picture, caption);
}

/**
 * A few words, large enough for the far side of the room.
 * @param {Table} table
 */
function headline(table) {
  const { deal, awaited } = table;
  if (table.info.paused) return t("web.paused");
  if (deal.won) return t("web.over");
  if (deal.showdown) return t("web.showdown");
  if (!awaited) return "";
  if (table.ownTurn && table.soleSeat !== null) return [t("web.told.turn.you"), countdown(table)];
  const text = table.offline.includes(awaited.id) ? "web.awaited.offline" : "web.awaited";
  return [t(text, { name: awaited.name }), countdown(table)];
}

/** @param {Table} table */
export function countdown({ deadline, info }) {
  if (deadline === null) return null;
  const seconds = Math.min(info.timer, Math.max(0, Math.ceil((deadline - Date.now()) / 1000)));
  const style = { "--left": seconds / info.timer };
  return h(
    "span",
    { class: "countdown", role: "timer", style },
    t("web.timer.seconds", { seconds }),
  );
}
