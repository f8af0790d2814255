/** The end of a solo game: how well it was played, whatever the cards did, and a rule to keep. */

import { bullets, h } from "../dom.js";
import { request } from "../http.js";
import { starter } from "../lobby/start.js";
import { Lookup } from "../lookup.js";
import { strategyQuery } from "../study/address.js";
import { loadReview, reviewAddress } from "../study/reviewed.js";
import { language, percent, t } from "../text.js";
import { announce } from "../ui/announcer.js";
import { linkToTab } from "../ui/controls.js";
import { guardedButton } from "../ui/double-tap.js";
import { noteResult } from "./results.js";
import { tip } from "./tip.js";

/** @import { Table } from "../table/table.js" */
/** @import { Result } from "./results.js" */
/** @typedef {{result: Result} & ReturnType<typeof noteResult>} Score */
/** @typedef {Record<string, string[]>} Rule By language: the limit, then its exceptions. */

/** @type {Lookup<{score?: Score, rule?: Rule}>} */
const endings = new Lookup();

/** @param {Table} table */
export function soloEnding(table) {
  const game = `${table.code}/${table.info.games}`;
  const ending = endings.get(game, () => load(table, game)).answer ?? {};
  const [limit, ...exceptions] = ending.rule?.[language()] ?? [];
  const rule = limit && t("solo.rule.short", { count: table.seated.length });
  return [
    h("div", { class: "score" }, ending.score && scoreLines(ending.score)),
    h("p", { class: "limit" }, limit && [rule, " ", h("b", {}, limit)]),
    starter(table, "web.again"),
    h(
      "div",
      { class: "row" },
      linkToTab(t("web.review"), reviewAddress(table, table.info.games)),
      guardedButton("web.to_lobby", () => table.do({ type: "end_game" })),
    ),
    tip(table),
    exceptions.length > 0 &&
      h("div", { class: "exceptions" }, h("h3", {}, t("solo.exceptions")), bullets(exceptions)),
  ];
}

/**
 * @param {Table} table
 * @param {string} game
 */
async function load({ code, info, rules, seated, ownSeats }, game) {
  // The ending does without what does not come, and the page says when the server is away.
  const [answer, charts] = await Promise.all([
    loadReview(code, info.games).catch(() => null),
    request(`api/strategy?${strategyQuery(rules, seated.length)}`).catch(() => null),
  ]);
  const rule = charts?.rule.good && !charts.borrowed ? charts.rule.sentences : undefined;
  const own = answer?.review.players[ownSeats[0]];
  if (!own?.decisions) return { rule };
  const result = { good: own.good, count: own.decisions };
  announce(t("solo.score", result));
  return { rule, score: { result, ...noteResult(game, result) } };
}

/** @param {Score} score */
function scoreLines({ result, recent, best }) {
  const results = recent.map(({ good, count }) => percent(good / count)).join(" → ");
  const record = best === result ? t("solo.best.new") : best && t("solo.best", best);
  const past = recent.length > 1 ? [t("solo.recent", { results }), record] : [];
  return [h("h3", {}, t("solo.score", result)), ...past.map((line) => h("p", {}, line))];
}
