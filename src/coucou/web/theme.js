/** Light or dark: the system's choice, unless this device has made its own. */

import { recall, remember } from "./storage.js";

export const THEMES = ["auto", "light", "dark"];

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function theme() {
  return recall("theme") ?? "auto";
}

/** @param {string} name */
export function chooseTheme(name) {
  remember("theme", name);
  apply();
}

export function followTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

function apply() {
  const dark = theme() === "auto" ? systemIsDark.matches : theme() === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}
