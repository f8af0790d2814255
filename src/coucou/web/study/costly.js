/** Each player's costly decisions, with the odds that they had. */

import { classes, h } from "../dom.js";
import { listOf, percent, t } from "../text.js";
import { bar, cardPicture, section } from "./parts.js";

/** @typedef {import("./review.js").Player} Player */
/** @typedef {import("./review.js").Decision} Decision */

const SHOWN_AT_FIRST = 2;
// Past this many on a phone, a list of names is the quicker way to one's own.
const MOST_UNFOLDED = 6;
const roomy = matchMedia("(min-width: 56rem)");

/** @param {Player[]} players */
export function costlyDecisions(players) {
  const faulty = players.filter(({ costly }) => costly.length > 0);
  const faultless = players.filter(({ costly }) => costly.length === 0).map(({ name }) => name);
  const open = faulty.length <= MOST_UNFOLDED || roomy.matches;
  return section(
    "costly",
    faulty.length > 0 &&
      h(
        "div",
        { class: "sheets" },
        faulty.map((player) => sheet(player, open)),
      ),
    faultless.length > 0 &&
      h("p", { class: "faultless" }, t("study.costly.none", { names: listOf(faultless) })),
  );
}

/**
 * @param {Player} player
 * @param {boolean} open
 */
function sheet({ name, costly, decisions }, open) {
  const tally = t("study.costly.count", { costly: costly.length, count: decisions });
  const rest = costly.slice(SHOWN_AT_FIRST);
  return h(
    "details",
    { class: "sheet", open },
    h("summary", {}, h("h3", {}, h("bdi", {}, name)), h("span", { class: "soft" }, tally)),
    list(costly.slice(0, SHOWN_AT_FIRST)),
    rest.length > 0 && lesser(rest),
  );
}

/**
 * A long game has thousands, so they are drawn only when asked for.
 * @param {Decision[]} decisions
 */
function lesser(decisions) {
  const words = t("study.costly.more", { count: decisions.length });
  const fold = h("details", { class: "lesser" }, h("summary", {}, words));
  fold.addEventListener("toggle", () => fold.append(list(decisions)), { once: true });
  return fold;
}

/** @param {Decision[]} decisions */
function list(decisions) {
  return h("ol", { class: "stack" }, decisions.map(decision));
}

/** @param {Decision} decision */
function decision({ deal, card, gave, move, keep, swap, paid, estimate }) {
  const story = [
    gave && t("study.costly.gave", { card: aCard(gave) }),
    t(`study.costly.better.${move === "keep" ? "swap" : "keep"}`),
    t(paid ? "study.costly.paid" : "study.costly.spared"),
  ];
  const odds = Object.entries({ keep, swap }).flatMap(([option, chance]) => [
    h("dt", { class: classes(option === move && "chosen") }, t(`study.move.${option}`)),
    h(
      "dd",
      { class: classes(option, option === move && "chosen") },
      bar(chance),
      estimate ? t("study.about", { figure: percent(chance) }) : percent(chance),
    ),
  ]);
  return h(
    "li",
    { class: "decision" },
    cardPicture(card),
    h("p", { class: "move" }, t(`study.costly.${move}`, { deal, card: aCard(card) })),
    h("dl", {}, odds),
    h("p", { class: "soft" }, story.filter(Boolean).join(" ")),
  );
}

/** @param {string} card */
function aCard(card) {
  return t(`card.a.${card.slice(0, -1)}`);
}
