/** The next game in the lobby: the host's choice of variant, and a summary for the others. */

import { bullets, h } from "../dom.js";
import { rulebook } from "../rulebook.js";
import { houseRules, setup } from "../setup.js";
import { t } from "../text.js";
import { button, choice } from "../ui/controls.js";
import { openDialog } from "../ui/screen.js";
import { aboutVariant, differences } from "../wording.js";
import { chooseVariant, ENDINGS, openHouseRules } from "./house-rules.js";

/** @import { Table } from "../table/table.js" */
/** @import { TableInfo } from "../table/wire.js" */

/** @param {Table} table */
export function gameChoice(table) {
  const variants = setup.variants.map(({ name }) => [name, t(`variant.${name}.title`)]);
  /** @param {string} variant */
  const choose = (variant) => chooseVariant(table, variant);
  return [
    choice("variant", t("web.variant"), variants, table.info.rules.name, choose),
    description(table.info),
    departures(table.info, ["chips", ...ENDINGS]),
    button("web.house_rules", () => openHouseRules(table), { icon: "sliders" }),
  ];
}

/** @param {Table} table */
export function gameSummary(table) {
  const { rules } = table.info;
  const read = () =>
    openDialog(() => rulebook(table.info.rules, table.info.lineup.pack, table.info.timer > 0));
  return [
    h("h3", { class: "centred" }, t(`variant.${rules.name}.title`)),
    description(table.info),
    departures(table.info) || h("p", { class: "centred" }, t("web.house_rules.none")),
    button("web.rules.read", read, { icon: "help" }),
  ];
}

/** @param {TableInfo} info */
function description({ rules }) {
  const about = aboutVariant(rules);
  return about && h("p", { class: "soft centred" }, about);
}

/**
 * How the next game differs from the book, at a glance. Rules that have no effect are left out.
 * @param {TableInfo} info
 * @param {string[]} [inSight] Options that need no telling.
 */
export function departures({ rules, moot, pace, timer, hints }, inSight = []) {
  const options = houseRules(rules).filter((option) => !inSight.includes(option));
  const phrases = [
    ...differences(rules, options, moot),
    pace !== "relaxed" && t(`web.pace.${pace}.told`),
    timer > 0 && t("web.timer.told", { seconds: timer }),
    hints && t("web.hints.told"),
  ];
  const naming = { class: "departures", "aria-label": t("web.house_rules.here") };
  return phrases.some(Boolean) && bullets(phrases, naming);
}
