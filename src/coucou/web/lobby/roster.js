/** Who is at the table, in seating order, and what can be done about each of them. */

import { classes, h } from "../dom.js";
import { setup } from "../setup.js";
import { hasText, t } from "../text.js";
import { button, iconButton, select } from "../ui/controls.js";
import { Entry } from "../ui/entry.js";
import { closeDialog, openDialog } from "../ui/screen.js";

/** @import { Table } from "../table/table.js" */
/** @import { Command, Player } from "../table/wire.js" */
/** @import { Sheet } from "../ui/screen.js" */

/** @type {string | undefined} The server has its own default. */
let chosenBot;

/**
 * @param {Table} table
 * @returns {Sheet | null}
 */
export function rosterSheet(table) {
  return table.info.game && { title: t("web.players"), body: roster(table) };
}

/** @param {Table} table */
export function roster(table) {
  const share = () => openDialog(newPlayerSheet(table));
  const arranging = table.isHost && !table.inProgress;
  return [
    // Above the list, so that it stays under the finger as the list grows.
    arranging && botAdder(table),
    h(
      "ol",
      { class: "roster" },
      table.players.map((player, place) => row(table, player, place)),
    ),
    arranging && table.players.length > 2 && h("p", { class: "soft" }, t("web.player.order")),

    table.you.length > 0 && button("web.share", share, { icon: "people" }),
  ];
}

/**
 * @param {Table} table
 * @param {Player} player
 * @param {number} place
 */
function row(table, player, place) {
  const { id, name } = player;
  const own = table.you.includes(id);
  const manage = () => openDialog(() => playerSheet(table, id));
  return h(
    "li",
    { class: classes("player", own && "own"), "data-key": id },
    table.isHost && !table.inProgress
      ? placeChoice(table, player, place)
      : h("span", { class: "place", "aria-hidden": true }, place + 1),
    h("div", { class: "who" }, h("bdi", {}, name), h("small", {}, notesOn(table, player))),
    (own || table.isHost) && iconButton("more", t("web.player.options", { name }), manage),
  );
}

/**
 * @param {Table} table
 * @param {Player} player
 */
export function notesOn(table, player) {
  const { id, bot, wins, tokens } = player;
  const seat = table.inProgress ? table.seated.indexOf(player) : -1;
  const waits = table.inProgress && seat < 0;
  return [
    table.you.includes(id) && t(table.you.length > 1 ? "web.note.here" : "web.note.you"),
    id === table.info.host && t("web.note.host"),
    bot && t("web.note.bot", { level: botLevel(bot) }),
    player.stand_in && t("web.mark.stand_in"),
    table.offline.includes(id) && t("web.mark.offline"),
    seat >= 0 && t("web.chips", { count: table.chipsAt(seat) }),
    player.plays_next ? waits && t("web.note.next") : seat < 0 && t("web.note.watches"),
    wins > 0 && t("web.wins", { count: wins }),
    tokens !== 0 && t("web.tokens", { count: tokens }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Table} table
 * @param {Player} player
 * @param {number} place
 */
function placeChoice(table, { id, name }, place) {
  /** @param {number} wanted */
  const move = (wanted) => {
    const players = table.players.map((other) => other.id).filter((other) => other !== id);
    players.splice(wanted, 0, id);
    table.do({ type: "reorder", players });
  };
  const places = table.players.map((_, index) => [index, `${index + 1}`]);
  const label = t("web.player.place", { name });
  return select(places, place, move, { class: "place", "aria-label": label, title: label });
}

/** @param {string} bot */
function botLevel(bot) {
  return hasText(`web.bot.${bot}`) ? t(`web.bot.${bot}`) : bot;
}

/** @param {Table} table */
function botAdder(table) {
  const levels = setup.bots.map((bot) => [bot, botLevel(bot)]);
  /** @param {string} bot */
  const choose = (bot) => {
    chosenBot = bot;
  };
  const level = select(levels, chosenBot ?? "expert", choose, { "aria-label": t("web.bot.level") });
  return h(
    "div",
    { class: "bots row" },
    button("web.bot.add", () => table.do({ type: "add_bot", bot: chosenBot }), { icon: "bot" }),
    h("div", { class: "field" }, level),
  );
}

/**
 * @param {Table} table
 * @returns {() => Sheet}
 */
function newPlayerSheet(table) {
  const entry = new Entry("new-player");
  /** @param {string} name */
  const add = (name) => table.link.send({ type: "join", name }).then(closeDialog);
  return () => ({
    title: t("web.share"),
    body: entry.form(
      add,
      h("p", {}, t("web.share.about")),
      entry.field(t("web.share.name"), { autofocus: true }),
      button("web.share.add", null, { look: "red" }),
    ),
  });
}

/**
 * @param {Table} table
 * @param {number} id
 * @returns {Sheet | null}
 */
function playerSheet(table, id) {
  const player = table.players.find((other) => other.id === id);
  if (!player) return null;
  const own = table.you.includes(id);
  const hostOverPerson = table.isHost && !player.bot;
  const playing = table.inProgress && table.seated.includes(player);
  /**
   * @param {string} text
   * @param {Command["type"]} type
   * @param {string} [look]
   */
  const action = (text, type, look) => {
    const act = () => {
      table.do({ type, player: id });
      closeDialog();
    };
    return button(text, act, { look });
  };
  return {
    title: player.name,
    body: [
      own && player.stand_in && action("web.take_back", "take_back"),
      hostOverPerson && !player.stand_in && action("web.stand_in", "stand_in"),
      hostOverPerson && id !== table.info.host && action("web.player.hand_over", "hand_over"),
      action(own ? "web.player.leave" : "web.player.remove", "remove", "red"),
      playing && !player.bot && h("p", { class: "soft" }, t("web.player.remove.about")),
    ],
  };
}
