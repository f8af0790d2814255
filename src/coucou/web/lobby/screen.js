/** The table between games. */

import { h } from "../dom.js";
import { recordLinks } from "../table/menu.js";
import { t } from "../text.js";
import { invitation } from "./invitation.js";
import { roster } from "./roster.js";
import { settings } from "./settings.js";
import { estimate, starter } from "./start.js";

/** @param {import("../table/table.js").Table} table */
export function lobby(table) {
  const count = table.players.length;
  const records = table.info.has_record && h("div", { class: "row" }, recordLinks(table));
  const invite = panel("invite", t("web.invite"), invitation(table));
  const players = panel("players", t("web.players.count", { count }), roster(table));
  return h(
    "main",
    { class: "lobby", "data-key": "lobby" },
    h(
      "div",
      { class: "panels" },
      // A guest is in already, and looks first for their own name.
      table.isHost ? [invite, players] : [players, invite],
      panel("game", t("web.settings"), settings(table), records),
    ),
    h("div", { class: "launch" }, estimate(table), starter(table, "web.start")),
  );
}

/**
 * @param {string} name
 * @param {string} title
 * @param {...import("../dom.js").Children} body
 */
function panel(name, title, ...body) {
  const heading = h("h2", { class: "ruled" }, title);
  return h("section", { class: `panel stack ${name}-panel`, "data-key": name }, heading, ...body);
}
