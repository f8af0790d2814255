/** The one tap with which the host gets a stalled table going. */

import { button } from "../ui/controls.js";
import { settling, singleTap } from "../ui/double-tap.js";

/** @param {import("../table/table.js").Table} table */
export function rescue(table) {
  if (!table.isHost) return null;
  if (table.info.paused) {
    const resume = singleTap(() => table.do({ type: "pause", paused: false }));
    return button("web.resume", resume, { look: "gold" });
  }
  const { awaited } = table;
  if (!awaited || awaited.stand_in || !table.offline.includes(awaited.id)) return null;
  const standIn = singleTap(() => table.do({ type: "stand_in", player: awaited.id }));
  return button("web.stand_in", standIn, { look: "gold", icon: "bot", off: settling() });
}
