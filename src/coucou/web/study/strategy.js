/** How the expert plays, for a choice of variant, table size, pack and position. */

import { h } from "../dom.js";
import { request } from "../http.js";
import { t } from "../text.js";
import { afterSwapMap, positionsMap } from "./heat.js";
import { choice, Page, prepare } from "./page.js";
import { piles } from "./piles.js";
import { positionName } from "./positions.js";
import { risks } from "./risk.js";

/**
 * These follow server/study.py.
 * @typedef {Record<string, number>} Chances
 * @typedef {{role: string | null, lose: number, dealt: Chances,
 *   given: Record<string, Chances>}} Position
 * @typedef {{pack: number, method: string, ranks: string[], positions: Position[]}} Strategy
 */

const FEWEST_PLAYERS = 2;
const USUAL_PLAYERS = 8;
const PACKS = [32, 52];

const setup = await prepare();
const page = new Page(setup, "study.strategy.title");

/** The choice is in the address, so that it can be shared. What cannot be is put right. */
function chosen() {
  const query = new URLSearchParams(location.search);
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
  const query = new URLSearchParams(location.search);
  query.set(key, value);
  if (key === "variant") query.delete("pack");
  history.replaceState(history.state, "", `?${query}`);
  if (key === "position") page.draw();
  else load();
}

function load() {
  const { variant, players, pack } = chosen();
  const query = `variant=${variant.name}&players=${players}${pack ? `&pack=${pack}` : ""}`;
  page.show(() => request(`api/strategy?${query}`), content);
}

/** @param {Strategy} strategy */
function controls({ pack, positions }) {
  const { variant, players, position } = chosen();
  const sizes = [...Array(variant.max_players + 1).keys()].slice(FEWEST_PLAYERS);
  /** @type {(key: string, label: string, choices: (string | number)[][], value: string | number) => Node} */
  const field = (key, label, choices, value) =>
    choice(key, t(label), choices, value, (value) => choose(key, value));
  return h(
    "div",
    { class: "controls" },
    field(
      "variant",
      "study.strategy.variant",
      setup.variants.map(({ name }) => [name, t(`variant.${name}.title`)]),
      variant.name,
    ),
    field(
      "players",
      "study.strategy.players",
      sizes.map((size) => [size, size]),
      players,
    ),
    field(
      "pack",
      "option.pack.label",
      PACKS.map((size) => [size, t(`option.pack.${size}`)]),
      pack,
    ),
    field(
      "position",
      "study.position",
      positions.map((place, index) => [index + 1, positionName(place, index)]),
      position,
    ),
  );
}

/** @param {Strategy} strategy */
function content(strategy) {
  const { variant, position } = chosen();
  // The address may already ask for a larger table, which is still on its way.
  const index = Math.min(position, strategy.positions.length) - 1;
  return {
    banner: h("p", {}, t("study.strategy.lead")),
    body: [
      h(
        "div",
        { class: "panel stack" },
        controls(strategy),
        h("p", { class: "soft" }, t(`variant.${variant.name}.about`)),
        piles(strategy, index),
      ),
      h("div", { class: "pair" }, positionsMap(strategy, index), afterSwapMap(strategy, index)),
      risks(strategy, index),
      h(
        "p",
        { class: "soft footnote" },
        `${t("study.strategy.about")} ${t(`study.strategy.${strategy.method}`)}`,
      ),
    ],
  };
}

load();
