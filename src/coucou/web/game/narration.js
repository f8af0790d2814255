/** Events in words. */

import { listOf, t } from "../text.js";
import { rankOf } from "../ui/pictures.js";

/** @import { Table } from "../table/table.js" */
/** @import { Exchanged, GameEvent, Received, Refused, Showdown, Won } from "../table/wire.js" */

/**
 * What the whole table may hear of an event: nothing, if it is a secret.
 * @param {Table} table
 * @param {GameEvent} event
 */
export function tell(table, event) {
  switch (event.type) {
    case "dealt":
      return about(table, "deals", event.order[event.order.length - 1]);
    case "turn":
    case "kept":
      return about(table, event.type, event.seat);
    case "swapped":
      if (event.neighbour === null) return about(table, "drew", event.seat);
      if (event.neighbour === table.soleSeat) return about(table, "swapped_with_you", event.seat);
      return about(table, "swapped", event.seat, { other: table.nameAt(event.neighbour) });
    case "refused":
      return refusal(table, event);
    case "showdown":
      return verdict(table, event);
    case "won":
      return victory(table, event);
    default:
      return "";
  }
}

/**
 * How a player came by their card.
 * @param {Received | Exchanged} secret
 */
export function confide(secret) {
  if (secret.type === "exchanged") {
    return t("web.told.exchanged", { gave: aCard(secret.gave), got: aCard(secret.got) });
  }
  const [first, second] = secret.discards.map(aCard);
  const card = aCard(secret.card);
  return first ? t("web.told.chose", { card, first, second }) : t("web.told.received", { card });
}

/**
 * What has happened in the open, a sentence or two for each event.
 * @param {Table} table
 * @param {GameEvent[]} events
 */
export function story(table, events) {
  return events
    .filter((event) => event.type !== "turn" && event.type !== "won")
    .map((event) => tell(table, event))
    .filter(Boolean);
}

/** @param {Table} table */
export function latestNews(table) {
  return story(table, table.deal.events).at(-1) ?? "";
}

/**
 * Who pays, and why.
 * @param {Table} table
 * @param {Showdown} showdown
 */
export function verdict(table, { hands, losers, verdict: kind, heres, chips }) {
  const card = /** @type {string} */ (losers.length ? hands[losers[0]] : hands.find(Boolean));
  const out = losers.filter((seat) => chips[seat] === 0);
  return [
    t(`web.verdict.${kind}`, { rank: t(`rank.name.${rankOf(card)}`) }),
    aboutAll(table, "pays", losers),
    heres.length > 0 && t("web.told.here"),
    aboutAll(table, "out", out),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Table} table
 * @param {Won} won
 */
export function victory(table, { winners }) {
  return aboutAll(table, "wins", winners);
}

/**
 * @param {Table} table
 * @param {Refused} event
 */
function refusal(table, { neighbour, king }) {
  if (neighbour === null) return t("web.told.talon_king");
  if (king) return about(table, "shown", neighbour);
  return about(table, "called", neighbour, { call: t(`call.${table.rules.call}`) });
}

/**
 * @param {Table} table
 * @param {string} what
 * @param {number} seat
 * @param {Record<string, string>} [values]
 */
function about(table, what, seat, values) {
  const key = seat === table.soleSeat ? `web.told.${what}.you` : `web.told.${what}`;
  return t(key, { name: table.nameAt(seat), ...values });
}

/**
 * @param {Table} table
 * @param {string} what
 * @param {number[]} seats
 */
function aboutAll(table, what, seats) {
  if (seats.length <= 1) return seats.length ? about(table, what, seats[0]) : "";
  return t(`web.told.${what}.many`, { names: listOf(seats.map((seat) => table.nameAt(seat))) });
}

/** @param {string} card */
function aCard(card) {
  return t(`card.a.${rankOf(card)}`);
}
