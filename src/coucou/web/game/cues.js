/** What the news does besides changing the picture: words for a screen reader, sound and motion. */

import { prefers } from "../preferences.js";
import { play } from "../sound.js";
import { claimText } from "../table/banners.js";
import { t } from "../text.js";
import { announce } from "../ui/announcer.js";
import { closeDialog, redrawSoon, toast } from "../ui/screen.js";
import { animate, PAYING_AFTER_MS } from "./motion.js";
import { confide, tell } from "./narration.js";
import { confidant } from "./privacy.js";

/** @import { SoundName } from "../sound.js" */
/** @import { Table } from "../table/table.js" */
/** @import { GameEvent, News } from "../table/wire.js" */
/** @typedef {ReturnType<typeof standingOf>} Standing */

/** @type {Partial<Record<GameEvent["type"], SoundName>>} */
const SOUNDS = { dealt: "deal", swapped: "swap", refused: "cuckoo", won: "win" };
const TICK_MS = 500;

let ticker = 0;

/**
 * What is compared before and after a piece of news.
 * @param {Table} table
 */
export function standingOf({ you, claim, turn, info, isHost, ownTurn, inProgress }) {
  return { you, claim, turn, info, isHost, ownTurn, inProgress };
}

/**
 * @param {Table} table
 * @param {News} news
 * @param {Standing} [before] There is none for the first snapshot.
 */
export function react(table, news, before) {
  const live = news.type === "update" && !table.info.game?.skipping;
  const events = live ? (news.events ?? []) : missed(table, before);
  announce(
    [...events.map((event) => words(table, event)), ...changes(table, before)].join(" ").trim(),
  );
  if (before) noticeLoss(table, before);
  if (live) for (const event of events) sound(event);
  if (table.ownTurn && (!before?.ownTurn || before.turn !== table.turn)) callToPlay();
  document.title = table.ownTurn ? `${t("web.told.turn.you")} · Coucou` : "Coucou";

  const { turn } = table;
  redrawSoon(
    live && !document.hidden ? () => turn === table.turn && animate(table, events) : undefined,
  );
  clearInterval(ticker);
  if (table.deadline !== null) ticker = setInterval(redrawSoon, TICK_MS);
}

/**
 * After a gap, only where things stand is worth telling, and only if that has changed.
 * @param {Table} table
 * @param {Standing} [before]
 */
function missed({ turn, deal, info }, before) {
  if (turn === before?.turn || info.game?.skipping) return [];
  return [deal.turn, deal.showdown, deal.won].filter((event) => event !== null);
}

/**
 * @param {Table} table
 * @param {GameEvent} event
 */
function words(table, event) {
  if (event.type !== "received" && event.type !== "exchanged") return tell(table, event);
  return event.seat === confidant(table) ? confide(event) : "";
}

/**
 * @param {Table} table
 * @param {Standing} [before]
 */
function changes(table, before) {
  if (!before) return [];
  const { info } = table;
  /** @param {{id: number}[]} known */
  const notAmong = (known) => (/** @type {{id: number}} */ item) =>
    known.every(({ id }) => id !== item.id);
  const arrivals = table.inProgress ? [] : info.players.filter(notAmong(before.info.players));
  const claims = table.isHost ? info.claims.filter(notAmong(before.info.claims)) : [];
  return [
    ...arrivals.map(({ name }) => t("web.told.joined", { name })),
    ...claims.map((claim) => claimText(table, claim)),
    info.paused === before.info.paused || !info.game
      ? ""
      : t(info.paused ? "refusal.paused" : "web.told.resumed"),
  ];
}

/**
 * Changes that would otherwise leave someone wondering where their screen went.
 * @param {Table} table
 * @param {Standing} before
 */
function noticeLoss(table, before) {
  if (before.you.length && !table.you.length) {
    closeDialog();
    toast(t(table.players.some(({ id }) => before.you.includes(id)) ? "web.moved" : "web.removed"));
  } else if (before.claim !== null && table.claim === null && !table.you.length) {
    toast(t("web.claim.refused"));
  } else if (table.isHost && !before.isHost) {
    toast(t("web.now_host"));
  } else if (before.inProgress && !table.info.game && !table.isHost) {
    toast(t("web.ended"));
  }
}

/** @param {GameEvent} event */
function sound(event) {
  if (!prefers("sound")) return;
  const name = SOUNDS[event.type];
  if (name) play(name);
  if (event.type === "showdown" && event.losers.length) setTimeout(play, PAYING_AFTER_MS, "chip");
}

function callToPlay() {
  if (!prefers("sound")) return;
  play("turn");
  // Browsers refuse to vibrate before the first tap, and iPhones never do.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
}
