/** What this device remembers. */

const PREFIX = "coucou.";

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  const fallback = history.state?.[key] ?? null;
  try {
    return fallback ?? localStorage.getItem(PREFIX + key);
  } catch {
    return fallback;
  }
}

/**
 * Where storage is blocked or full, the tab's history entry stands in: it survives a reload.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}
