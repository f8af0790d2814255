/** Each position's chance of paying. */

import { classes, h } from "../dom.js";
import { percent, t } from "../text.js";
import { bar, section } from "./parts.js";
import { positionName } from "./positions.js";

/**
 * @param {import("./strategy.js").Strategy} strategy
 * @param {number} chosen
 */
export function risks({ positions }, chosen) {
  const chances = positions.map((position) => position.lose);
  const others = chances.slice(0, -1);
  const comparison = t(others.length > 1 ? "study.risk.dealer" : "study.risk.duel", {
    dealer: percent(chances[others.length], 1),
    others: percent(others.reduce((sum, chance) => sum + chance) / others.length, 1),
  });
  const rows = positions.map((position, index) =>
    h(
      "li",
      { class: classes(index === chosen && "marked") },
      h("span", {}, positionName(position, index)),
      bar(position.lose / Math.max(...chances)),
      h("span", { class: "figure" }, percent(position.lose, 1)),
    ),
  );
  return section("risk", h("p", { class: "which" }, comparison), h("ol", {}, rows));
}
