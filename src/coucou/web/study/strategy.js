/** How the expert plays, for a choice of variant, table size, pack and position. */

import { h } from "../dom.js";
import { request } from "../http.js";
import { setup } from "../setup.js";
import { t } from "../text.js";
import { choice } from "../ui/controls.js";
import { afterSwapMap, positionsMap } from "./heat.js";
import { openPage, redraw, show } from "./page.js";
import { piles } from "./piles.js";
import { positionName } from "./positions.js";
import { risks } from "./risk.js";

/**
 * These follow server/study.py.
 * @typedef {Record<string, number>} Chances Of swapping, by the rank held.
 * @typedef {{role: string | null, lose: number, dealt: Chances,
 *   given: Record<string, Chances>}} Position
 * @typedef {{pack: number, method: string, ranks: string[], positions: Position[]}} Strategy
 */

const FEWEST_PLAYERS = 2;
const USUAL_PLAYERS = 8;
const PACKS = [32, 52];

// The choice is kept in the address, so that it can be shared.
const query = new URLSearchParams(location.search);

/** What the address asks for, or the nearest thing that exists. */
function chosen() {
  /** @type {(key: string, least: number, most: number, usual: number) => number} */
  const whole = (key, least, most, usual) =>
    Math.min(Math.max(Number.parseInt(query.get(key) ?? "", 10) || usual, least), most);
  const variant =
    setup.variants.find(({ name }) => name === query.get("variant")) ?? setup.variants[0];
  const players = whole("players", FEWEST_PLAYERS, variant.max_players, USUAL_PLAYERS);
  const pack = PACKS.find((size) => `${size}` === query.get("pack"));
  return { variant, players, pack, position: whole("position", 1, players, 1) };
}

/** @param {string} key */
function chooser(key) {
  /** @param {string | number} value */
  return (value) => {
    query.set(key, `${value}`);
    if (key === "variant") query.delete("pack");
    if (key === "position") redraw();
    else load();
    history.replaceState(history.state, "", `?${query}`);
  };
}

function load() {
  const { variant, players, pack } = chosen();
  const path = `api/strategy?variant=${variant.name}&players=${players}`;
  show(() => request(pack ? `${path}&pack=${pack}` : path), present);
}

function lead() {
  return h("p", {}, t("study.strategy.lead"));
}

/**
 * @param {Strategy} strategy
 * @param {number} index
 */
function controls({ pack, positions }, index) {
  const { variant, players } = chosen();
  const variants = setup.variants.map(({ name }) => [name, t(`variant.${name}.title`)]);
  const sizes = [...Array(variant.max_players + 1).keys()]
    .slice(FEWEST_PLAYERS)
    .map((size) => [size, size]);
  const packs = PACKS.map((size) => [size, t(`option.pack.${size}`)]);
  const places = positions.map((position, place) => [place + 1, positionName(position, place)]);
  return h(
    "div",
    { class: "controls" },
    choice("variant", t("study.strategy.variant"), variants, variant.name, chooser("variant")),
    choice("players", t("study.strategy.players"), sizes, players, chooser("players")),
    choice("pack", t("option.pack.label"), packs, pack, chooser("pack")),
    choice("position", t("study.position"), places, index + 1, chooser("position")),
  );
}

/** @param {Strategy} strategy */
function present(strategy) {
  const { variant, position } = chosen();
  // The address may already ask for a larger table, which is still on its way.
  const index = Math.min(position, strategy.positions.length) - 1;
  return {
    banner: [lead(), controls(strategy, index)],
    body: [
      h(
        "div",
        { class: "panel stack" },
        piles(strategy, index),
        h("p", { class: "soft about-variant" }, t(`variant.${variant.name}.about`)),
      ),
      h("div", { class: "pair" }, positionsMap(strategy, index), afterSwapMap(strategy, index)),
      risks(strategy, index),
    ],
  };
}

await openPage("study.strategy.title", lead);
load();
