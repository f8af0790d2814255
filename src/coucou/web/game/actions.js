/** The big buttons: Keep and Swap, or whatever the moment needs in their place. */

import { h } from "../dom.js";
import { watch } from "../lobby/entrance.js";
import { button } from "../ui/controls.js";
import { settling, singleTap } from "../ui/double-tap.js";
import { redraw } from "../ui/screen.js";
import { handTo, isShared, seatsInPlay, viewer } from "./privacy.js";

/** @import { Table } from "../table/table.js" */

/** @type {number | null} The turn that this device has answered. */
let answered = null;

/** @param {Table} table */
export function actions(table) {
  const others = substitutes(table).filter(Boolean);
  return h("div", { class: "actions" }, others.length ? others : moves(table));
}

/** @param {Table} table */
function moves(table) {
  if (!seatsInPlay(table).length) return [];
  const { turn } = table;
  const asked = table.ownTurn && table.deal.turn?.seat === viewer(table) ? table.deal.turn : null;
  const off = !asked || answered === turn || settling();
  /** @param {"keep" | "swap"} move */
  const play = (move) =>
    singleTap(async () => {
      answered = turn;
      // After a swap there is a new card to see before the device is passed on.
      if (move === "keep") handTo(table, null);
      if (await table.do({ type: "play", turn, move })) return;
      answered = null;
      redraw();
    });
  const name = asked && asked.neighbour !== null ? table.nameAt(asked.neighbour) : "";
  const swap = !asked ? "web.swap" : name ? "web.swap.with" : "web.swap.talon";
  return [
    button("web.keep", play("keep"), { look: "blue move", off }),
    button(swap, play("swap"), {
      look: "red move",
      off,
      key: "swap",
      values: { name },
    }),
  ];
}

/** @param {Table} table */
function substitutes(table) {
  if (!table.you.length) return [button("web.sit", () => watch(false), { look: "gold" })];
  const seat = viewer(table);
  if (isShared(table) && seat !== null && !(table.ownTurn && table.deal.turn?.seat === seat)) {
    const hide = singleTap(() => handTo(table, null));
    return [button("web.shared.hide", hide, { look: "gold", off: settling() }), takeBack(table)];
  }
  return [takeBack(table), skip(table)];
}

/** @param {Table} table */
function takeBack(table) {
  const seat = viewer(table);
  const candidates = seat === null ? seatsInPlay(table) : [seat];
  const player = candidates.map((each) => table.seated[each]).find((each) => each.stand_in);
  if (!player) return null;
  const act = singleTap(() => table.do({ type: "take_back", player: player.id }));
  return button("web.take_back", act, { look: "gold", off: settling() });
}

/** @param {Table} table */
function skip(table) {
  const onlyBots = table.seated.every(
    (player, seat) => player.bot || player.stand_in || table.chipsAt(seat) === 0,
  );
  if (!onlyBots || table.info.paused) return null;
  const off = table.info.game?.skipping || settling();
  return button("web.skip", () => table.do({ type: "skip" }), { look: "blue", off });
}
