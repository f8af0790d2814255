/** The player's own card, between their two neighbours. */

import { classes, h } from "../dom.js";
import { t } from "../text.js";
import { announce } from "../ui/announcer.js";
import { button } from "../ui/controls.js";
import { settling, singleTap } from "../ui/double-tap.js";
import { icon } from "../ui/icons.js";
import { back, face } from "../ui/pictures.js";
import { closeDialog, openDialog } from "../ui/screen.js";
import { confide } from "./narration.js";
import { confidant, handTo, press, release, seatsInPlay, usesCover, viewer } from "./privacy.js";
import { chipCount, lyingCard } from "./seats.js";

/** @import { Table } from "../table/table.js" */

/** @param {Table} table */
export function hand(table) {
  if (!seatsInPlay(table).length) return null;
  const seat = viewer(table);
  return h(
    "section",
    { class: `hand ${table.rules.direction}`, "aria-label": t("web.hand") },
    h("div", { class: "grip" }, seat === null ? handOver(table) : place(table, seat)),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function place(table, seat) {
  const [before, after] = table.deal.around(seat);
  const { turn } = table.deal;
  const drawing = turn?.seat === seat && turn.neighbour === null;
  return [
    neighbour(table, before, "before"),
    ownCard(table, seat),
    neighbour(table, drawing ? null : after, "after"),
  ];
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function ownCard(table, seat) {
  const { deal } = table;
  const card = confidant(table) === seat && deal.cardOf(seat);
  const secret = deal.secrets.get(seat);
  const discards = card && secret?.type === "received" && !deal.showdown ? secret.discards : [];
  const glance = () => {
    press();
    release();
    speakCard(table, seat);
  };
  const cover = { onpointerdown: press, onpointerleave: release, onclick: glance };
  return h(
    "div",
    { class: "held", "data-held": seat },
    discards.map((discard) => h("span", { class: "discard", "data-key": discard }, face(discard))),
    card ? face(card, t("web.card", { card: t(`card.${card}`) })) : back(),
    usesCover(table) &&
      h(
        "button",
        { type: "button", class: "cover", ...cover },
        h("span", { class: card ? "unseen" : "tag" }, t("web.cover.press")),
      ),
    chipCount(table.chipsAt(seat)),
  );
}

/**
 * @param {Table} table
 * @param {number | null} seat Null is the talon.
 * @param {"before" | "after"} side
 */
function neighbour(table, seat, side) {
  const awaited = table.deal.turn?.seat === seat;
  return h(
    "div",
    { class: classes("neighbour", side, awaited && "awaited"), "data-key": side },
    h("small", {}, t(`web.neighbour.${side}`), icon("arrow")),
    lyingCard(table, seat),
    h("bdi", { class: "name" }, seat === null ? t("web.talon") : table.nameAt(seat)),
  );
}

/**
 * What a shared device shows between two players. Its button is well away from Keep and Swap.
 * @param {Table} table
 */
function handOver(table) {
  const next = table.ownTurn ? table.deal.turn?.seat : undefined;
  const choose = () => openDialog(() => whoseCard(table));
  return h(
    "div",
    { class: "hand-over" },
    next === undefined
      ? [h("p", {}, t("web.shared.hidden")), button("web.shared.look", choose, { look: "quiet" })]
      : [
          h("p", {}, t("web.shared.pass", { name: table.nameAt(next) })),
          revealButton(table, next, "gold"),
        ],
  );
}

/**
 * @param {Table} table
 * @returns {import("../ui/screen.js").Sheet | null}
 */
function whoseCard(table) {
  const seats = seatsInPlay(table);
  if (!seats.length) return null;
  return { title: t("web.shared.look"), body: seats.map((seat) => revealButton(table, seat)) };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string} [look]
 */
function revealButton(table, seat, look) {
  const reveal = singleTap(() => {
    handTo(table, seat);
    closeDialog();
    speakCard(table, seat);
  });
  const values = { name: table.nameAt(seat) };
  return button("web.shared.reveal", reveal, { look, values, key: `${seat}`, off: settling() });
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function speakCard(table, seat) {
  const secret = table.deal.secrets.get(seat);
  if (secret) announce(confide(secret));
}
