/** Table codes, as people type and read them. */

/**
 * The code in "123 456", "123-456" or a whole invitation, if there is one.
 * @param {string} typed
 */
export function readCode(typed) {
  const text = typed.normalize("NFKC");
  const inLink = text.match(/\/t\/(\d{6})(?!\d)/)?.[1];
  return inLink ?? text.replace(/[\s\p{Pd}\p{Cf}.]/gu, "").match(/^\d{6}$/)?.[0];
}

/** @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 3)}\u00a0${code.slice(3)}`;
}
