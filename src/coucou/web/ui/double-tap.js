/** After a tap that changes what lies under the finger, the next control waits a moment. */

import { redraw } from "./screen.js";

const DOUBLE_TAP_MS = 500;

let timer = 0;

export function settling() {
  return timer !== 0;
}

/**
 * @param {() => unknown} action
 * @returns {() => void} The action, which a second tap can neither repeat nor follow with another.
 */
export function singleTap(action) {
  return () => {
    if (settling()) return;
    timer = setTimeout(() => {
      timer = 0;
      redraw();
    }, DOUBLE_TAP_MS);
    action();
    redraw();
  };
}
