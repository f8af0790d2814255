/** Words for a place in turn order, and for what the expert does there. */

import { t } from "../text.js";

// Nearer than this to always or never, the difference is of no use to a person.
const ALMOST = 0.05;

/**
 * "1: the eldest", or only the number.
 * @param {import("./strategy.js").Position} position
 * @param {number} index
 */
export function positionName({ role }, index) {
  return role ? t(`study.position.${role}`, { number: index + 1 }) : `${index + 1}`;
}

/** @param {number | undefined} chance Of swapping, where there is a turn. */
export function adviceFor(chance) {
  if (chance === undefined) return "no_turn";
  if (chance < ALMOST) return "keep";
  return chance > 1 - ALMOST ? "swap" : "mixed";
}
