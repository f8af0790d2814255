/** Keeps the screen on, where the browser can: not on a plain HTTP page. */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (!lock && !document.hidden) {
    lock = navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  }
}

// A hidden page loses its lock. The snapshot that follows its return asks for another.
document.addEventListener("visibilitychange", () => document.hidden && stayAwake(false));
