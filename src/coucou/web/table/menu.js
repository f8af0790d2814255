/** The menu: this device's preferences, and the host's hold on the table. */

import { h } from "../dom.js";
import { invitation } from "../lobby/invitation.js";
import { tempo } from "../lobby/settings.js";
import { languageChoice, preferenceToggle, themeChoice } from "../preferences.js";
import { t } from "../text.js";
import { button, link, linkToTab, toggle } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/screen.js";

/** @import { Sheet } from "../ui/screen.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {boolean} tv
 * @returns {Sheet}
 */
export function menu(table, tv) {
  const invite = () => openDialog(() => ({ title: t("web.invite"), body: invitation(table) }));
  return {
    title: t("web.menu"),
    body: [
      h("div", { class: "pair" }, languageChoice(), themeChoice()),
      h(
        "div",
        { class: "toggles" },
        preferenceToggle("sound"),
        !tv && preferenceToggle("cover"),
        !tv && table.info.hints && preferenceToggle("hints"),
      ),
      table.isHost && hosting(table),
      h("h3", { class: "ruled" }, t("web.menu.more")),
      h(
        "div",
        { class: "row" },
        (tv || table.info.game) && button("web.invite", invite),
        linkToTab(t("web.strategy"), "strategy"),
        table.info.has_record && recordLinks(table),
        link(t("web.front_page"), "", "button"),
      ),
    ].flat(),
  };
}

/** @param {Table} table */
export function recordLinks({ code }) {
  return [
    linkToTab(t("web.review"), `t/${code}/review`),
    link(t("web.record"), `t/${code}/record.json`, "button"),
  ];
}

/** @param {Table} table */
function hosting(table) {
  const { locked, paused } = table.info;
  const pause = () => {
    table.do({ type: "pause", paused: !paused });
    closeDialog();
  };
  return [
    h("h3", { class: "ruled" }, t("web.menu.host")),
    table.inProgress &&
      h(
        "div",
        { class: "row", "data-key": "game" },
        button(paused ? "web.resume" : "web.pause", pause, { key: "pause" }),
        button("web.end", () => openDialog(() => confirmEnd(table))),
      ),
    table.info.game && tempo(table),
    toggle(t("web.lock"), locked, (on) => table.do({ type: "lock", locked: on })),
  ];
}

/**
 * @param {Table} table
 * @returns {Sheet | null}
 */
function confirmEnd(table) {
  if (!table.inProgress) return null;
  return {
    title: t("web.end.ask"),
    body: [
      h("p", {}, t("web.end.about")),
      button("web.end", () => table.do({ type: "end_game" }), { look: "red" }),
      button("web.end.cancel", closeDialog),
    ],
  };
}
