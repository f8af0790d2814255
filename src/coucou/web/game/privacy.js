/** Whose card this screen may show. A device can be shared, and a card can be kept covered. */

import { prefers } from "../preferences.js";
import { redraw } from "../ui/screen.js";

/** @import { Table } from "../table/table.js" */

const GLANCE_MS = 2500;

/** @type {{seat: number, deal: string} | null} Who has said that they hold a shared device. */
let holder = null;
let pressed = false;
let coverTimer = 0;

/**
 * This device's seats that have a card.
 * @param {Table} table
 */
export function seatsInPlay(table) {
  return table.ownSeats.filter((seat) => table.deal.order.includes(seat));
}

/** @param {Table} table */
export function isShared(table) {
  return seatsInPlay(table).length > 1;
}

/**
 * The seat of whoever is looking at the screen, if that is known.
 * @param {Table} table
 * @returns {number | null}
 */
export function viewer(table) {
  const seats = seatsInPlay(table);
  if (seats.length <= 1) return seats[0] ?? null;
  return holder?.deal === dealOf(table) && seats.includes(holder.seat) ? holder.seat : null;
}

/**
 * The seat whose secrets may be shown and spoken.
 * @param {Table} table
 */
export function confidant(table) {
  return isCovered(table) ? null : viewer(table);
}

/** @param {Table} table */
export function usesCover(table) {
  return prefers("cover") && !isShared(table) && !table.deal.showdown;
}

/** @param {Table} table */
function isCovered(table) {
  return usesCover(table) && !pressed;
}

/**
 * Show a seat's card on a shared device until it is hidden again, or the deal is over.
 * @param {Table} table
 * @param {number | null} seat
 */
export function handTo(table, seat) {
  holder = seat === null ? null : { seat, deal: dealOf(table) };
}

export function press() {
  clearTimeout(coverTimer);
  pressed = true;
  redraw();
}

export function release() {
  clearTimeout(coverTimer);
  coverTimer = setTimeout(() => {
    pressed = false;
    redraw();
  }, GLANCE_MS);
}

/** @param {Table} table */
function dealOf({ info, deal }) {
  return `${info.game?.number} ${deal.number}`;
}
