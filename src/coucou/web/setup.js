/** What this server offers: languages, variants, house rules and bots. */

import { request } from "./http.js";

/** @import { Rules } from "./table/wire.js" */
/** @typedef {{min: number, max: number} | (string | number | boolean)[]} Allowed */

export const setup = {
  /** @type {Record<string, string>} */
  languages: {},
  /** @type {Rules[]} */
  variants: [],
  /** @type {Record<string, Allowed>} */
  options: {},
  /** @type {string[]} */
  bots: [],
};

export async function loadSetup() {
  Object.assign(setup, await request("api/setup"));
}

/**
 * The options in which these rules differ from the variant that they are named after.
 * @param {Rules} rules
 */
export function houseRules(rules) {
  const variant = setup.variants.find(({ name }) => name === rules.name);
  return Object.keys(setup.options).filter((option) => variant?.[option] !== rules[option]);
}
