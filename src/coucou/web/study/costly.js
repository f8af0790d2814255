/** Each player's costly decisions, with the odds that they had. */

import { classes, h } from "../dom.js";
import { listOf, percent, t } from "../text.js";
import { bar, cardPicture, section } from "./page.js";

/** @typedef {import("./review.js").Player} Player */
/** @typedef {import("./review.js").Decision} Decision */

const SHOWN_AT_FIRST = 1;

/** The seats whose whole list is shown. */
const unfolded = new Set();

/**
 * @param {Player[]} players
 * @param {() => void} redraw
 */
export function costlyDecisions(players, redraw) {
  const faulty = players.filter((player) => player.costly.length > 0);
  const faultless = players.filter((player) => !faulty.includes(player)).map(({ name }) => name);
  return section(
    "costly",
    faulty.length > 0 &&
      h(
        "div",
        { class: "sheets" },
        faulty.map((player) => sheet(player, redraw)),
      ),
    faultless.length > 0 &&
      h("p", { class: "faultless" }, t("study.costly.none", { names: listOf(faultless) })),
  );
}

/**
 * @param {Player} player
 * @param {() => void} redraw
 */
function sheet({ seat, name, costly, decisions }, redraw) {
  const open = unfolded.has(seat);
  const toggle = () => {
    if (!unfolded.delete(seat)) unfolded.add(seat);
    redraw();
  };
  const id = `unfold-${seat}`;
  return h(
    "article",
    { class: "stack" },
    h(
      "header",
      {},
      h("h3", { id: `player-${seat}` }, h("bdi", {}, name)),
      h(
        "p",
        { class: "soft" },
        t("study.costly.count", { costly: costly.length, count: decisions }),
      ),
      costly.length > SHOWN_AT_FIRST &&
        h(
          "button",
          {
            id,
            class: "button",
            "aria-expanded": open,
            "aria-describedby": `player-${seat}`,
            onclick: toggle,
          },
          open ? t("study.costly.fewer") : t("study.costly.all", { count: costly.length }),
        ),
    ),
    h("ol", { class: "stack" }, (open ? costly : costly.slice(0, SHOWN_AT_FIRST)).map(decision)),
  );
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
