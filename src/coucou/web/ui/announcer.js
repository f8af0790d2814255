/** What a screen reader says unasked. Nothing else on the table's page is a live region. */

import { h } from "../dom.js";

const LINES_KEPT = 8;

/** @param {string} text */
export function announce(text) {
  // Everything behind an open dialog is silent, so the dialog has a region of its own.
  const region =
    document.querySelector("dialog[open] .announcer") ?? document.querySelector(".announcer");
  if (!text || !region) return;
  region.append(h("p", {}, text));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}
