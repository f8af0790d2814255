/** The next game's rules and pace: controls for the host, a summary for the others. */

import { h } from "../dom.js";
import { rulebook, rulesTitle } from "../rulebook.js";
import { houseRules, setup } from "../setup.js";
import { t } from "../text.js";
import { button, choice, field, toggle } from "../ui/controls.js";
import { openDialog, toast } from "../ui/screen.js";

/** @import { Table } from "../table/table.js" */

const PACES = ["relaxed", "brisk", "instant"];
const TIMERS = [0, 10, 20, 30, 60, 120];
const MAIN_OPTIONS = ["chips", "stake"];

/** @param {Table} table */
export function settings(table) {
  const read = () => openDialog(() => rulebook(table.info.rules));
  return [
    ...(table.isHost ? controls(table) : summary(table)),
    button("web.rules.read", read, { icon: "help" }),
  ];
}

/**
 * The settings that can change in mid-game.
 * @param {Table} table
 */
export function tempo(table) {
  const { pace, timer, hints } = table.info;
  /** @param {string} name */
  const set = (name) => (/** @type {unknown} */ value) => configure(table, { [name]: value });
  const paces = PACES.map((name) => [name, t(`web.pace.${name}`)]);
  const timers = [...new Set([...TIMERS, timer])].map((seconds) => [seconds, timerText(seconds)]);
  return h(
    "div",
    { class: "stack", "data-key": "tempo" },
    h(
      "div",
      { class: "pair" },
      choice("pace", t("web.pace"), paces, pace, set("pace")),
      choice("timer", t("web.timer"), timers, timer, set("timer")),
    ),
    toggle(t("web.hints"), hints, set("hints")),
  );
}

/** @param {Table} table */
function controls(table) {
  const { rules, suggested_chips: chips, minutes } = table.info;
  const variants = setup.variants.map(({ name }) => [name, t(`variant.${name}.title`)]);
  const others = Object.keys(setup.options).filter((option) => !MAIN_OPTIONS.includes(option));
  /** @param {string} variant */
  const choose = (variant) => configure(table, { variant });
  const shorten = () => configure(table, { options: { chips } });
  return [
    choice("variant", t("web.variant"), variants, rules.name, choose),
    h("p", { class: "soft" }, t(`variant.${rules.name}.about`)),
    h(
      "div",
      { class: "pair" },
      MAIN_OPTIONS.map((option) => optionControl(table, option)),
    ),
    chips !== null &&
      h(
        "div",
        { class: "note stack" },
        h("p", {}, t("web.long", { count: minutes })),
        button("web.long.shorten", shorten, { values: { count: chips } }),
      ),
    tempo(table),
    h(
      "details",
      {},
      h("summary", {}, t("web.house_rules")),
      h(
        "div",
        { class: "stack" },
        others.map((option) => optionControl(table, option)),
        button("web.house_rules.reset", () => choose(rules.name), {
          off: !houseRules(rules).length,
        }),
      ),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string} option
 */
function optionControl(table, option) {
  const allowed = setup.options[option];
  const label = t(`option.${option}.label`);
  const value = table.info.rules[option];
  /** @param {unknown} wanted */
  const set = (wanted) => configure(table, { options: { [option]: wanted } });
  if (Array.isArray(allowed)) {
    const options = allowed.map((each) => [each, t(`option.${option}.${each}`)]);
    return choice(option, label, options, value, set);
  }
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target }) => {
    if (!target.validity.valid) toast(t("web.range", { label, ...allowed }));
    else if (await set(target.valueAsNumber)) return;
    target.value = String(table.info.rules[option]);
  };
  const kind = { type: "number", inputmode: "numeric", required: true };
  return field(option, label, h("input", { ...kind, ...allowed, value, onchange }));
}

/** @param {Table} table */
function summary({ info }) {
  const { rules } = info;
  const facts = [...new Set([...MAIN_OPTIONS, ...houseRules(rules)])].map((option) => [
    t(`option.${option}.label`),
    Array.isArray(setup.options[option])
      ? t(`option.${option}.${rules[option]}`)
      : t("web.number", { number: Number(rules[option]) }),
  ]);
  facts.push([t("web.pace"), t(`web.pace.${info.pace}`)], [t("web.timer"), timerText(info.timer)]);
  return [
    h("h3", { class: "centred" }, rulesTitle(rules)),
    h("p", { class: "soft centred" }, t(`variant.${rules.name}.about`)),
    h(
      "dl",
      { class: "facts" },
      facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
  ];
}

/** @param {number} seconds */
function timerText(seconds) {
  return seconds ? t("web.timer.seconds", { seconds }) : t("web.timer.off");
}

/**
 * @param {Table} table
 * @param {object} changes
 */
function configure(table, changes) {
  return table.do({ type: "configure", ...changes });
}
