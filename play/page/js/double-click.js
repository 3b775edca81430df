/** Keeps the second half of a double click, or a held key, off whatever the first has uncovered. */

const DOUBLE_TAP_MILLISECONDS = 500;
/** A finger does not land twice on the same spot. */
const DOUBLE_TAP_PIXELS = 30;

/**
 * The parts that come and go under the pointer: dialogs, and the status's button.
 * @type {(event: Event) => Element | null}
 */
const layerOf = ({ target }) =>
  target instanceof Element ? target.closest("dialog, #status button") : null;

/** @param {KeyboardEvent} event */
function dropHeldKey(event) {
  const { repeat, key, target } = event;
  // Elsewhere a held Space scrolls.
  const isControl = target instanceof Element && target.matches("button, [role=gridcell]");
  if (!repeat || !(key === "Enter" || (key === " " && isControl))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Drops a click that repeats the last one but lands in another layer, and a held Enter or Space. */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let lastLayer = null;
  /** @type {MouseEvent | null} The last click, while another would still be its second half. */
  let recent = null;

  /** @param {MouseEvent} event */
  const repeats = ({ detail, clientX, clientY }) =>
    // Not every browser counts taps as it counts clicks.
    detail > 1 ||
    (recent && Math.hypot(clientX - recent.clientX, clientY - recent.clientY) < DOUBLE_TAP_PIXELS);

  /** @param {MouseEvent} event */
  const guard = (event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard) return;
    if (layerOf(event) !== lastLayer && repeats(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      lastLayer = layerOf(event);
      recent = event;
      setTimeout(() => recent === event && (recent = null), DOUBLE_TAP_MILLISECONDS);
    }
  };
  // The press alone would move the focus, or open a menu.
  window.addEventListener("mousedown", guard, { capture: true });
  window.addEventListener("click", guard, { capture: true });
  window.addEventListener("keydown", dropHeldKey, { capture: true });
}
