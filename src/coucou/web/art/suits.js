// The four French suits, as paths: a font might draw them as emoji.

import { INK, RED, wash } from "./pen.js";

/** @type {Record<string, string>} Each fits a box 100 high, centred on the origin. */
const OUTLINES = {
  C: "M-13-7A23 23 0 1 1 13-7A23 23 0 1 1 4 20Q6 42 18 50H-18Q-6 42-4 20A23 23 0 1 1-13-7Z",
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  H: "M0 49C-12 26-46 5-46-22C-46-53-7-56 0-25C7-56 46-53 46-22C46 5 12 26 0 49Z",
  S:
    "M0-51C12-29 44-13 44 12C44 37 13 41 4 21Q6 42 18 50H-18Q-6 42-4 21" +
    "C-13 41-44 37-44 12C-44-13-12-29 0-51Z",
};

/** @param {string} suit */
export function suitColour(suit) {
  return suit === "H" || suit === "D" ? RED : INK;
}

/**
 * @param {string} suit C, D, H or S.
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function pip(suit, x, y, height) {
  const sign = wash(suitColour(suit), OUTLINES[suit]);
  sign.setAttribute("transform", `translate(${x} ${y}) scale(${height / 100})`);
  return sign;
}
