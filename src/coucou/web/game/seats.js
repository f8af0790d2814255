/** Everyone in the game. The styles lay them out as a grid on a phone, and as a ring elsewhere. */

import { classes, h } from "../dom.js";
import { t } from "../text.js";
import { back, emblem, face, plainFace } from "../ui/pictures.js";
import { mark } from "./marks.js";
import { ring } from "./ring.js";

/** @import { Table } from "../table/table.js" */

const LONG_NAME = 11;

/** @param {number} count */
export function gridOf(count) {
  const columns = count <= 4 ? count : count <= 6 || count === 9 ? 3 : 4;
  return { "--columns": columns, "--rows": Math.ceil(count / columns) };
}

/** @param {Table} table */
export function seats(table) {
  const count = table.seated.length;
  const { places } = ring(count);
  const [nearest = 0] = table.ownSeats;
  const mirrored = table.rules.direction === "clockwise";
  return h(
    "ol",
    { class: "seats", "aria-label": t("web.players") },
    table.seated.map((_, seat) => {
      const { x, y } = places[(seat - nearest + count) % count];
      const style = { "--x": mirrored ? 1 - x : x, "--y": y };
      return h("li", { class: "seat", "data-seat": seat, style }, plate(table, seat));
    }),
  );
}

/**
 * The card that lies before a seat or on the talon, as everyone sees it.
 * @param {Table} table
 * @param {number | null} seat
 */
export function lyingCard({ deal }, seat) {
  const card = deal.shown.get(seat);
  const present = seat === null || deal.order.includes(seat);
  return h(
    "span",
    { class: "lying", "data-card": seat ?? "talon" },
    present && back(),
    card && h("span", { class: "turned" }, face(card), plainFace(card)),
  );
}

/**
 * @param {number} count
 * @param {boolean} [paid]
 */
export function chipCount(count, paid) {
  return h(
    "span",
    { class: "chips" },
    emblem("chip"),
    h("b", { "aria-hidden": true }, count),
    h("span", { class: "unseen" }, t("web.chips", { count })),
    paid && h("span", { class: "paid", role: "img", "aria-label": t("web.mark.pays") }, "−1"),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function plate(table, seat) {
  const { deal } = table;
  const player = table.seated[seat];
  const awaited = deal.turn?.seat === seat;
  const pays = deal.showdown?.losers.includes(seat);
  const wins = deal.won?.winners.includes(seat);
  const out = deal.number > 0 && !deal.order.includes(seat);
  const own = table.you.includes(player.id);
  const act = !deal.showdown && deal.acts.get(seat);
  const away = player.stand_in ? "stand_in" : table.offline.includes(player.id) && "offline";
  return h(
    "div",
    {
      class: classes(
        "plate",
        (awaited || wins) && "lit",
        pays && "pays",
        out && "out",
        own && "own",
      ),
      "aria-current": awaited || null,
    },
    h(
      "bdi",
      { class: classes("name", player.name.length > LONG_NAME && "long"), title: player.name },
      player.name,
    ),
    own && h("span", { class: "unseen" }, t("web.note.you")),
    out ? h("span", { class: "gone" }, t("web.mark.out")) : lyingCard(table, seat),
    !out &&
      h(
        "span",
        { class: "holdings" },
        chipCount(table.chipsAt(seat), pays),
        h(
          "span",
          { class: "marks" },
          wins && emblem("crown"),
          deal.dealer === seat && !deal.showdown && mark("dealer"),
          act && mark(act),
          away && mark(away),
        ),
      ),
  );
}
