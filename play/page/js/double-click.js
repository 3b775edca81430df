/** Keeps the second half of a double click or tap off whatever the first half has uncovered. */

const DOUBLE_TAP_MILLISECONDS = 500;
/** A finger does not land twice on the same spot. */
const DOUBLE_TAP_PIXELS = 30;

/** @type {(event: Event) => Element | null} */
const dialogOf = ({ target }) => (target instanceof Element ? target.closest("dialog") : null);

/** Drops a click that repeats the last one, but lands in another dialog, or in none. */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let lastDialog = null;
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
    if (dialogOf(event) !== lastDialog && repeats(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      lastDialog = dialogOf(event);
      recent = event;
      setTimeout(() => recent === event && (recent = null), DOUBLE_TAP_MILLISECONDS);
    }
  };
  // The press alone would move the focus, or open a menu.
  window.addEventListener("mousedown", guard, { capture: true });
  window.addEventListener("click", guard, { capture: true });
}
