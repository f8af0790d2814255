/** The shared screen. Its socket has no token, so the server sends it no secrets. */

import { h } from "./dom.js";
import { felt } from "./game/felt.js";
import { laurels, tally } from "./game/result.js";
import { gridOf } from "./game/seats.js";
import { signpost } from "./lobby/invitation.js";
import { notesOn } from "./lobby/roster.js";
import { estimate } from "./lobby/start.js";
import { rulesTitle } from "./rulebook.js";
import { t } from "./text.js";
import { crest } from "./ui/pictures.js";

/** @import { Table } from "./table/table.js" */

const LEADERS_SHOWN = 5;
const GUESTS_SHOWN = 24;

/** @param {Table} table */
export function tvScreen(table) {
  if (!table.info.game) return welcome(table);
  const { won } = table.deal;
  const played = table.players.some((player) => player.wins > 0);
  return h(
    "main",
    { class: "game", "data-key": "game", style: gridOf(table.seated.length) },
    felt(table, won && laurels(table, won)),
    h(
      "div",
      { class: "billboard panel stack" },
      signpost(table),
      played && tally(table, LEADERS_SHOWN),
    ),
  );
}

/** @param {Table} table */
function welcome(table) {
  const { players, rules } = table;
  const unlisted = players.length - GUESTS_SHOWN;
  const guests = players
    .slice(0, GUESTS_SHOWN)
    .map((player) =>
      h(
        "li",
        { class: "guest", "data-key": player.id },
        h("bdi", {}, player.name),
        h("small", {}, notesOn(table, player)),
      ),
    );
  return h(
    "main",
    { class: "welcome", "data-key": "welcome" },
    h(
      "div",
      { class: "panel stack" },
      h("h2", { class: "ruled" }, t("web.tv.scan")),
      signpost(table),
    ),
    h(
      "div",
      { class: "gathering" },
      h(
        "div",
        { class: "masthead" },
        crest(),
        h("h2", {}, rulesTitle(rules)),
        h("p", {}, t("web.tagline")),
      ),
      h("ol", { class: "guests", "aria-label": t("web.players") }, guests),
      unlisted > 0 && h("p", {}, t("web.tv.more", { number: unlisted })),
      estimate(table),
    ),
  );
}
