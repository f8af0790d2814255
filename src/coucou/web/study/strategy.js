/** How the expert plays, for a choice of variant, table size, pack and position. */

import { h } from "../dom.js";
import { request } from "../http.js";
import { t } from "../text.js";
import { Choice } from "./choice.js";
import { afterSwapMap, positionsMap } from "./heat.js";
import { Page, prepare } from "./page.js";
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

const fields = Object.fromEntries(
  ["variant", "players", "pack", "position"].map((key) => [
    key,
    new Choice(key, (value) => choose(key, value)),
  ]),
);
const controls = h(
  "div",
  { class: "controls" },
  Object.values(fields).map((field) => field.element),
);
// The choice is kept in the address, so that it can be shared.
const query = new URLSearchParams(location.search);
const setup = await prepare();
const page = new Page(setup, "study.strategy.title", lead);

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

/**
 * @param {string} key
 * @param {string} value
 */
function choose(key, value) {
  query.set(key, value);
  if (key === "variant") query.delete("pack");
  if (key === "position") page.draw();
  else load();
  history.replaceState(history.state, "", `?${query}`);
}

function load() {
  const { variant, players, pack } = chosen();
  const path = `api/strategy?variant=${variant.name}&players=${players}`;
  page.show(() => request(pack ? `${path}&pack=${pack}` : path), present);
}

function lead() {
  return h("p", {}, t("study.strategy.lead"));
}

/**
 * @param {Strategy} strategy
 * @param {number} index
 */
function updateControls({ pack, positions }, index) {
  const { variant, players } = chosen();
  const sizes = [...Array(variant.max_players + 1).keys()].slice(FEWEST_PLAYERS);
  fields.variant.update(
    t("study.strategy.variant"),
    setup.variants.map(({ name }) => ({ value: name, text: t(`variant.${name}.title`) })),
    variant.name,
  );
  fields.players.update(
    t("study.strategy.players"),
    sizes.map((value) => ({ value, text: `${value}` })),
    players,
  );
  fields.pack.update(
    t("option.pack.label"),
    PACKS.map((value) => ({ value, text: t(`option.pack.${value}`) })),
    pack,
  );
  fields.position.update(
    t("study.position"),
    positions.map((position, place) => ({ value: place + 1, text: positionName(position, place) })),
    index + 1,
  );
}

/** @param {Strategy} strategy */
function present(strategy) {
  const { variant, position } = chosen();
  // The address may already ask for a larger table, which is still on its way.
  const index = Math.min(position, strategy.positions.length) - 1;
  updateControls(strategy, index);
  return {
    banner: [lead(), controls],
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

load();
