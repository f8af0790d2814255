/**
 * Copy an element's text. If the browser will not, the text is left selected.
 * @param {Element} element
 * @returns {Promise<boolean>}
 */
export async function copyText(element) {
  getSelection()?.selectAllChildren(element);
  // The old way comes first: plain HTTP pages have no other, and it works only within the tap.
  if (!document.execCommand("copy")) {
    try {
      await navigator.clipboard.writeText(element.textContent ?? "");
    } catch {
      return false;
    }
  }
  getSelection()?.removeAllRanges();
  return true;
}
