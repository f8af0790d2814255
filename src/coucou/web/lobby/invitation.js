/** How others get in: the QR code, the address, and help when a phone cannot reach it. */

import { spacedCode } from "../codes.js";
import { h } from "../dom.js";
import { urlOf } from "../http.js";
import { recall, remember } from "../storage.js";
import { t } from "../text.js";
import { copyText } from "../ui/clipboard.js";
import { button, choice, linkToTab } from "../ui/controls.js";
import { redraw, toast } from "../ui/screen.js";

/** @import { Table } from "../table/table.js" */

/** @param {Table} table */
export function invitation(table) {
  const copy = async () => {
    const address = [...document.querySelectorAll(".address")].at(-1);
    toast(t(address && (await copyText(address)) ? "web.invite.copied" : "web.invite.selected"));
  };
  return [
    signpost(table),
    table.invitations.length > 1 && addressChoice(table),
    h(
      "div",
      { class: "row" },
      button("web.invite.copy", copy, { icon: "copy" }),
      linkToTab(t("web.invite.tv"), `t/${table.code}/tv`),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("web.help")),
      h(
        "ul",
        { class: "help" },
        ["network", "guest", "firewall"].map((tip) => h("li", {}, t(`web.help.${tip}`))),
        table.invitations.length > 1 && h("li", {}, t("web.help.address")),
      ),
    ),
  ];
}

/**
 * The QR code, the table's code and its address.
 * @param {Table} table
 */
export function signpost(table) {
  const number = chosenAddress(table);
  const src = urlOf(`t/${table.code}/qr.svg?address=${number}`);
  return h(
    "div",
    { class: "signpost" },
    h("img", { class: "qr", src, alt: t("web.invite.qr") }),
    h("p", { class: "code" }, h("small", {}, t("web.code")), " ", spacedCode(table.code)),
    h("p", { class: "address", translate: "no" }, table.invitations[number].url),
    !table.reachable && h("p", { class: "note" }, t("web.invite.loopback")),
  );
}

/** @param {Table} table */
function chosenAddress({ invitations }) {
  const host = recall("address");
  return Math.max(
    0,
    invitations.findIndex(({ url }) => new URL(url).host === host),
  );
}

/** @param {Table} table */
function addressChoice(table) {
  const options = table.invitations.map(({ url, network }) => {
    const { host } = new URL(url);
    return [host, network ? `${host} (${network})` : host];
  });
  const [current] = options[chosenAddress(table)];
  return choice("address", t("web.invite.address"), options, current, (host) => {
    remember("address", host);
    redraw();
  });
}
