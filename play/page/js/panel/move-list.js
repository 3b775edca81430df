/** The moves in SAN. Picking one, or an arrow key within the list, asks to see its position. */

import { element } from "../dom.js";
import { explainSpecialMove } from "../words.js";

/** @import { Frame } from "../protocol.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {Frame} before
 * @param {Frame} after
 */
function moveButton({ turn }, after) {
  const attributes = { type: "button", class: `by-${turn}`, tabindex: "-1" };
  const button = element("button", attributes, after.move?.san ?? "");
  const explanation = explainSpecialMove(after);
  if (explanation) {
    button.title = explanation;
    button.dataset.kind = after.move?.kind;
  }
  return button;
}

export class MoveList {
  #root;
  /** @type {{ button: HTMLButtonElement, key: string }[]} One for each ply. */
  #entries = [];
  #shownPly = 0;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onPick
   */
  constructor(root, onPick) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) onPick(Number(target.value));
    });
    root.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS) || event.altKey) return;
      event.preventDefault();
      onPick(Math.max(0, Math.min(this.#entries.length, this.#shownPly + STEPS[event.key])));
    });
  }

  /**
   * @param {Frame[]} frames
   * @param {number} ply The number of moves played in the position shown.
   */
  show(frames, ply) {
    const focused = this.#root.contains(document.activeElement);
    const before = this.#tabStop();
    before?.setAttribute("tabindex", "-1");
    before?.removeAttribute("aria-current");
    this.#list(frames);
    this.#shownPly = ply;
    const current = this.#tabStop();
    if (!current) return;
    current.setAttribute("tabindex", "0");
    current.setAttribute("aria-current", String(ply > 0));
    if (focused) current.focus({ preventScroll: true });
    // Not scrollIntoView, which on a small phone would also scroll the board away.
    const root = this.#root;
    const lowest = current.offsetTop + current.offsetHeight - root.clientHeight;
    root.scrollTop = Math.min(current.offsetTop, Math.max(root.scrollTop, lowest));
  }

  /** @returns {HTMLButtonElement | undefined} */
  #tabStop() {
    return this.#entries[Math.max(this.#shownPly, 1) - 1]?.button;
  }

  /**
   * Keeps the entries that still hold, since a game can run to thousands of moves.
   * @param {Frame[]} frames
   */
  #list(frames) {
    const keyOf = (/** @type {number} */ index) =>
      `${frames[index].fen} ${frames[index + 1]?.move?.san}`;
    const stale = this.#entries.findIndex(({ key }, index) => key !== keyOf(index));
    for (const { button } of stale < 0 ? [] : this.#entries.splice(stale)) {
      const row = button.parentElement;
      button.remove();
      if (!row?.querySelector("button")) row?.remove();
    }
    for (let index = this.#entries.length; index < frames.length - 1; index += 1) {
      const { turn, number } = frames[index];
      if (turn === "white" || index === 0) {
        this.#root.append(element("li", {}, element("span", {}, `${number}.`)));
      }
      const button = moveButton(frames[index], frames[index + 1]);
      button.value = String(index + 1);
      this.#root.lastElementChild?.append(button);
      this.#entries.push({ button, key: keyOf(index) });
    }
  }
}
