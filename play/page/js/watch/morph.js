/** Changes a page into a newer one in place, so that focus, selection and scrolling stay. */

/**
 * A board that the reader is about to open must not turn into another game.
 * @param {Element} part
 */
function isHeld(part) {
  if (!part.matches(".boards")) return false;
  const isPointedAt = matchMedia("(hover: hover)").matches && part.querySelector("a:hover");
  return Boolean(isPointedAt || part.querySelector("a:focus-visible, a:active"));
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // What the reader has unfolded stays so.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh Its nodes may be moved into `old`.
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.nodeName !== fresh.nodeName) {
    return old.replaceWith(fresh);
  }
  if (isHeld(old)) return;
  copyAttributes(old, fresh);
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, at) => (at < before.length ? morph(before[at], node) : old.append(node)));
  for (const node of before.slice(after.length)) node.remove();
}
