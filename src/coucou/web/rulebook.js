/** A table's own rules, with pictures, and the game's history. */

import { h } from "./dom.js";
import { MARKS, mark } from "./game/marks.js";
import { houseRules } from "./setup.js";
import { t } from "./text.js";
import { icon } from "./ui/icons.js";
import { back, emblem, face } from "./ui/pictures.js";

/** @import { Children } from "./dom.js" */
/** @import { Rules } from "./table/wire.js" */

/** @param {Rules} rules */
export function rulesTitle(rules) {
  const title = t(`variant.${rules.name}.title`);
  return houseRules(rules).length ? t("web.rules.house", { title }) : title;
}

/**
 * @param {Rules} rules
 * @returns {import("./ui/screen.js").Sheet}
 */
export function rulebook(rules) {
  /** @param {string} option */
  const rule = (option) => t(`rule.${option}.${rules[option]}`);
  const { min_players: min, max_players: max } = rules;
  const dealt = rules.dealer_cards === 3 ? [face("8C"), face("JH"), face("9S")] : [back()];
  return {
    title: rulesTitle(rules),
    body: [
      chapter(
        "goal",
        ["AS", "7H", "10C", "QD", "KS"].map((card) => face(card)),
        t("rule.goal"),
      ),
      chapter("turn", [back(), icon("swapped"), back()], t("rule.turn"), rule("direction")),
      chapter(
        "king",
        [face("KH"), rules.king === "called" && emblem("cuckoo")],
        rule("king"),
        rules.king === "called" && rule("call"),
      ),
      chapter(
        "dealer",
        dealt,
        rule("dealer_cards"),
        rule("dealer_turn"),
        rule("talon_king_blocks"),
      ),
      chapter(
        "showdown",
        [face("AD"), emblem("chip"), icon("arrow"), emblem("basket")],
        t("rule.showdown"),
        rules.king !== "called" && rules.call === "her" && t("rule.here"),
        rule("ties"),
        rules.ties === "all" && rule("all_tied"),
      ),
      chapter(
        "winning",
        [emblem("crown"), rules.stake > 0 && emblem("pot")],
        t("rule.chips", { count: rules.chips }),
        t("rule.out"),
        rules.stake ? t("rule.stake", { count: rules.stake }) : t("rule.stake.none"),
      ),
      chapter(
        "pack",
        [],
        min === max ? t("rule.players.exactly", { count: min }) : t("rule.players", { min, max }),
        rule("pack"),
      ),
      h("h3", { class: "ruled" }, t("web.rules.marks")),
      h(
        "ul",
        { class: "legend" },
        MARKS.map((name) => h("li", {}, mark(name))),
      ),
      chapter("history", [], ...[1, 2, 3, 4].map((part) => t(`history.${part}`))),
    ],
  };
}

/**
 * @param {string} name
 * @param {Children & unknown[]} pictures
 * @param {...(string | false)} paragraphs
 */
function chapter(name, pictures, ...paragraphs) {
  return h(
    "section",
    { class: "chapter stack" },
    h("h3", { class: "ruled" }, t(`web.rules.${name}`)),
    pictures.length > 0 && h("div", { class: "illustration baize" }, pictures),
    paragraphs.map((text) => text && h("p", {}, text)),
  );
}
