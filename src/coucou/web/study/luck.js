/** Luck against skill: for each player, two bars on one scale. */

import { classes, h } from "../dom.js";
import { language, t } from "../text.js";
import { bar, section } from "./parts.js";

/** @import { Player } from "./review.js" */

/** @param {Player[]} players */
export function luckAndSkill(players) {
  const figures = players.map(inTenths);
  const longest = Math.max(10, ...figures.flat().map(Math.abs));
  const heads = ["player", "skill", "luck"].map((column) =>
    h("th", { scope: "col" }, t(`study.luck.${column}`)),
  );
  const rows = players.map((player, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, player.name)),
      figures[row].map((tenths) => h("td", {}, balance(tenths, longest))),
    ),
  );
  return section("luck", h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)));
}

/**
 * Skill and luck in tenths of a chip, rounded so that they still add up.
 * @param {Player} player
 */
function inTenths({ skill, fair_share, paid }) {
  const skilful = Math.round(10 * skill);
  return [skilful, Math.round(10 * (fair_share - paid)) - skilful];
}

/**
 * A bar on one side of the middle line, and its figure on the other.
 * @param {number} tenths
 * @param {number} longest
 */
function balance(tenths, longest) {
  const figure = (tenths / 10)
    .toLocaleString(language(), { signDisplay: "exceptZero", minimumFractionDigits: 1 })
    .replace("-", "−");
  return h(
    "div",
    { class: classes("balance", tenths < 0 && "lost") },
    h("span", { class: "figure" }, figure),
    bar(Math.abs(tenths) / longest),
  );
}
