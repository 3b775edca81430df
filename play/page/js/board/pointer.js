/** Tells taps from drags, for a mouse, a finger or a pen. */

/** @import { Grid, Place } from "./geometry.js" */

/**
 * @typedef {object} Gestures
 * @property {(origin: string) => void} tap
 * @property {(origin: string) => void} slip A tap that moved, and so may have begun as a drag.
 * @property {(from: string, pointer: Place, hasLeft: boolean) => void} drag Until the pointer has
 *   left its origin, this may still end as a slip.
 * @property {(from: string, pointer: Place | null) => void} drop `null` if the drag was cancelled.
 */

/**
 * @typedef {object} Press
 * @property {string} origin
 * @property {DOMRect} box The origin's.
 * @property {PointerEvent} down
 * @property {boolean} hasMoved
 * @property {boolean} hasLeft
 */

/** A pointer that strays less than this is held still. */
const SLOP_PIXELS = 6;
/** A tap near the edge of a square may slip over it, by up to this share of a square in all. */
const SLIP_SHARE = 1 / 3;
/** A click that comes this soon after a pointer is lifted belongs to that pointer. */
const CLICK_MILLISECONDS = 300;

/** @param {Event} event */
function originUnder({ target }) {
  const place = target instanceof Element && target.closest("[data-square], [data-origin]");
  if (!(place instanceof HTMLElement)) return null;
  const origin = place.dataset.square ?? place.dataset.origin ?? "";
  return { origin, box: place.getBoundingClientRect() };
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function follow(press, { clientX, clientY }) {
  const { left, right, top, bottom, height } = press.box;
  const strayed = Math.hypot(clientX - press.down.clientX, clientY - press.down.clientY);
  const isOutside = clientX < left || clientX >= right || clientY < top || clientY >= bottom;
  press.hasMoved ||= isOutside || strayed > SLOP_PIXELS;
  press.hasLeft ||= isOutside && strayed > SLIP_SHARE * height;
}

/**
 * Watches the squares of the page's one board, and the pieces in the player's hand.
 * @param {HTMLElement} board
 * @param {() => Grid} grid
 * @param {Gestures} gestures
 */
export function watchPointer(board, grid, gestures) {
  /** @type {Press | null} */
  let press = null;
  /** When the last slip or drag ended, unless a pointer has come down since. */
  let releaseTime = -Infinity;

  /** @type {(event: PointerEvent) => Place} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = board.getBoundingClientRect();
    const { files, ranks } = grid();
    return { column: (files * (clientX - left)) / width, row: (ranks * (clientY - top)) / height };
  };

  window.addEventListener("pointerdown", (down) => {
    releaseTime = -Infinity;
    const under = down.isPrimary && down.button === 0 && originUnder(down);
    if (under) press = { ...under, down, hasMoved: false, hasLeft: false };
  });

  window.addEventListener("pointermove", (event) => {
    if (!press || event.pointerId !== press.down.pointerId) return;
    follow(press, event);
    if (press.hasMoved) gestures.drag(press.origin, placeOf(event), press.hasLeft);
  });

  /**
   * Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
   * @param {TouchEvent} event
   */
  const preventFling = (event) => {
    if (press?.hasMoved && board.matches(".offering") && event.cancelable) event.preventDefault();
  };
  window.addEventListener("touchmove", preventFling, { passive: false });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!press || event.pointerId !== press.down.pointerId) return;
    const { origin, hasMoved, hasLeft } = press;
    press = null;
    if (!hasMoved) return;
    releaseTime = event.timeStamp;
    if (event.type === "pointercancel") gestures.drop(origin, null);
    else if (hasLeft) gestures.drop(origin, placeOf(event));
    else gestures.slip(origin);
  };
  window.addEventListener("pointerup", release);
  window.addEventListener("pointercancel", release);

  /**
   * A browser may follow a slip with a click, which could land on a dialog that the slip opened.
   * @param {MouseEvent} event
   */
  const dropEcho = (event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || event.timeStamp - releaseTime > CLICK_MILLISECONDS) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("click", dropEcho, { capture: true });

  // Taps come as clicks, because those are all that a screen reader sends.
  window.addEventListener("click", (event) => {
    const under = originUnder(event);
    if (under) gestures.tap(under.origin);
  });
}
