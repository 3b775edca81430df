/** Tells taps from drags, for a mouse, a finger or a pen. */

/** @import { Grid, Place } from "./geometry.js" */

/**
 * @typedef {object} Gestures
 * @property {(origin: string) => void} tap
 * @property {(origin: string) => boolean} mayDrag
 * @property {(from: string, pointer: Place) => void} drag
 * @property {(from: string, pointer: Place | null) => void} drop `null` if the drag was cancelled.
 */

/** A pointer that strays less than this is tapping. */
const SLOP_PIXELS = 6;

/** @type {(event: Event) => string | undefined} */
function originUnder({ target }) {
  const place = target instanceof Element && target.closest("[data-square], [data-origin]");
  return place instanceof HTMLElement ? (place.dataset.square ?? place.dataset.origin) : undefined;
}

/**
 * Watches the squares of the page's one board, and the pieces in the player's hand.
 * @param {HTMLElement} board
 * @param {() => Grid} grid
 * @param {Gestures} gestures
 */
export function watchPointer(board, grid, gestures) {
  /** @type {{ origin: string, down: PointerEvent, dragging: boolean } | null} */
  let press = null;
  let justDropped = false;

  /** @type {(event: PointerEvent) => Place} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = board.getBoundingClientRect();
    const { files, ranks } = grid();
    return { column: (files * (clientX - left)) / width, row: (ranks * (clientY - top)) / height };
  };

  window.addEventListener("pointerdown", (down) => {
    const origin = originUnder(down);
    if (down.isPrimary && down.button === 0 && origin && gestures.mayDrag(origin)) {
      press = { origin, down, dragging: false };
    }
  });

  window.addEventListener("pointermove", (event) => {
    if (!press || event.pointerId !== press.down.pointerId) return;
    const { clientX, clientY } = press.down;
    press.dragging ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLOP_PIXELS;
    if (press.dragging) gestures.drag(press.origin, placeOf(event));
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!press || event.pointerId !== press.down.pointerId) return;
    const { origin, dragging } = press;
    press = null;
    if (!dragging) return;
    // The click that may follow belongs to this drag.
    justDropped = true;
    setTimeout(() => (justDropped = false));
    gestures.drop(origin, event.type === "pointerup" ? placeOf(event) : null);
  };
  window.addEventListener("pointerup", release);
  window.addEventListener("pointercancel", release);

  // Taps come as clicks, because those are all that a screen reader sends.
  window.addEventListener("click", (event) => {
    const origin = originUnder(event);
    if (origin && !justDropped) gestures.tap(origin);
  });
}
