/** The two lines that teach the game: what has just happened to you, and what you can do. */

import { h } from "../dom.js";
import { t } from "../text.js";
import { rankOf } from "../ui/pictures.js";
import { countdown } from "./felt.js";
import { hintText } from "./hints.js";
import { confide, verdict } from "./narration.js";
import { confidant, seatsInPlay, viewer } from "./privacy.js";
import { rescue } from "./rescue.js";

/** @import { Table } from "../table/table.js" */

/** @param {Table} table */
export function coach(table) {
  const hint = hintText(table);
  const remedy = rescue(table);
  return h(
    "div",
    { class: "coach" },
    !remedy && h("p", { class: "happened" }, happened(table)),
    h("p", { class: "prompt" }, prompt(table, hint !== null), countdown(table)),
    hint && h("p", { class: "hint" }, hint),
    remedy,
  );
}

/** @param {Table} table */
function happened(table) {
  const { deal } = table;
  if (!deal.number) return "";
  if (!seatsInPlay(table).length) return whyWatching(table);
  const seat = viewer(table);
  if (seat === null) return "";
  if (table.seated[seat].stand_in) return t("web.coach.stand_in");
  const act = deal.acts.get(seat);
  if (act === "refused" || act === "stood") return t(`web.coach.${act}`);
  const secret = confidant(table) === seat && deal.secrets.get(seat);
  if (!secret) return "";
  if (secret.type === "exchanged" || secret.discards.length) return confide(secret);
  // With no pause after a showdown, this is the only place to read its result.
  const { showdown } = table.previous;
  if (showdown && table.info.pace === "instant")
    return t("web.coach.last_deal", { verdict: verdict(table, showdown) });
  const rank = rankOf(secret.card);
  return rank === "A" || rank === "K" ? t(`web.coach.holds.${rank}`) : t("web.coach.goal");
}

/** @param {Table} table */
function whyWatching(table) {
  if (table.ownSeats.length) return t("web.coach.out");
  const next = table.you.some((id) => table.player(id)?.plays_next);
  return t(next ? "web.coach.next_game" : "web.coach.watching");
}

/**
 * @param {Table} table
 * @param {boolean} brief
 */
function prompt(table, brief) {
  const { deal, awaited } = table;
  const seat = viewer(table);
  if (table.info.paused) return t("refusal.paused");
  if (deal.showdown) {
    if (seat === null) return t("web.showdown");
    return t(deal.showdown.losers.includes(seat) ? "web.coach.pays" : "web.coach.safe");
  }
  if (!awaited) return t("web.coach.dealing");
  if (table.ownTurn && deal.turn?.seat === seat) {
    return t(brief ? "web.told.turn.you" : "web.coach.turn");
  }
  const offline = table.offline.includes(awaited.id);
  return t(offline ? "web.coach.waiting.offline" : "web.coach.waiting", { name: awaited.name });
}
