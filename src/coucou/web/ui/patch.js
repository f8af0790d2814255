/**
 * Brings the page in line with freshly built elements. Those that are still wanted stay in place,
 * and with them the focus, an open list and a running animation.
 */

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onpointerdown", "onpointerleave"];

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  const spare = [...parent.childNodes].map((node) => ({ node, identity: identityOf(node) }));
  const nodes = wanted.map((fresh) => {
    const identity = identityOf(fresh);
    const match = spare.findIndex((old) => old.identity === identity);
    return match < 0 ? fresh : update(spare.splice(match, 1)[0].node, fresh);
  });
  for (const { node } of spare) node.remove();
  nodes.forEach((node, place) => {
    // Moving an element drops its focus, so those before it make way instead.
    while (node.contains(document.activeElement) && parent.childNodes[place] !== node) {
      parent.childNodes[place].remove();
    }
    const occupant = parent.childNodes[place] ?? null;
    if (occupant !== node) parent.insertBefore(node, occupant);
  });
}

/** @param {Node} node */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const value = Reflect.get(fresh, "value");
  copyAttributes(old, fresh);
  for (const handler of HANDLERS) Reflect.set(old, handler, Reflect.get(fresh, handler));
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old.value !== value) old.value = value;
  if (old instanceof HTMLInputElement) {
    old.checked = fresh.hasAttribute("checked");
    if (old !== document.activeElement) old.value = value;
  }
  return old;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the reader's business.
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") Reflect.get(old, "style").cssText = value;
    else old.setAttribute(name, value);
  }
}
