// The few strokes that all the artwork is made of. Nothing here uses an id, so a drawing is whole
// in itself: any number of copies can share a page, hidden or not.

import { svg } from "../dom.js";

export const INK = "#26211f";
export const PAPER = "#fdf8ea";
export const WHITE = "#fffefa";
export const RED = "#b5232c";
export const BLUE = "#24479a";
export const GOLD = "#e3b341";
export const BRASS = "#9a6d17";
export const GREEN = "#2f7d4f";

// Georgia is left out because its old-style figures hang below the line.
const SERIF = 'Charter, Cambria, "Noto Serif", "Times New Roman", serif';

/** @typedef {Record<string, string | number>} Attributes */

/**
 * A decorative picture that fills its box.
 * @param {string} viewBox
 * @param {...SVGElement} parts
 */
export function picture(viewBox, ...parts) {
  const pen = { "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg("svg", { viewBox, "aria-hidden": "true", ...pen }, ...parts);
}

/**
 * Parts whose edges are drawn in ink.
 * @param {number} width
 * @param {...SVGElement} parts
 */
export function inked(width, ...parts) {
  return svg("g", { stroke: INK, "stroke-width": width }, ...parts);
}

/**
 * @param {string} transform
 * @param {...SVGElement} parts
 */
export function placed(transform, ...parts) {
  return svg("g", { transform }, ...parts);
}

/**
 * The parts, and their reflection in the line x = 0.
 * @param {...SVGElement} parts
 */
export function mirrored(...parts) {
  const half = svg("g", {}, ...parts);
  return svg("g", {}, half, svg("g", { transform: "scale(-1 1)" }, half.cloneNode(true)));
}

/**
 * The parts, and the same upside down about the origin, as on a double-headed card.
 * @param {...SVGElement} parts
 */
export function doubled(...parts) {
  const half = svg("g", {}, ...parts);
  return svg("g", {}, half, svg("g", { transform: "rotate(180)" }, half.cloneNode(true)));
}

/**
 * A filled path, with an edge if it is inside `inked`.
 * @param {string} fill
 * @param {string} d
 */
export function area(fill, d) {
  return svg("path", { d, fill });
}

/**
 * A filled path that never has an edge.
 * @param {string} fill
 * @param {string} d
 */
export function wash(fill, d) {
  return svg("path", { d, fill, stroke: "none" });
}

/**
 * @param {string} stroke
 * @param {number} width
 * @param {string} d
 */
export function line(stroke, width, d) {
  return svg("path", { d, fill: "none", stroke, "stroke-width": width });
}

/**
 * A row of round beads along a path.
 * @param {string} colour
 * @param {number} size
 * @param {number} spacing
 * @param {string} d
 */
export function beads(colour, size, spacing, d) {
  const row = line(colour, size, d);
  row.setAttribute("stroke-dasharray", `0 ${spacing}`);
  return row;
}

/**
 * @param {string} fill
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 */
export function disc(fill, cx, cy, r) {
  return svg("circle", { cx, cy, r, fill });
}

/**
 * Bold serif lettering, centred on x.
 * @param {string} text
 * @param {Attributes} attributes
 */
export function lettering(text, attributes) {
  const type = { "font-family": SERIF, "font-weight": 700, "text-anchor": "middle" };
  return svg("text", { ...type, stroke: "none", ...attributes }, text);
}
