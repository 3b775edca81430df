/** The board's side of the player's hand, whose buttons `panel/players.js` draws. */

import { element } from "../dom.js";

/** @import { Grid, Place } from "./geometry.js" */

/** @type {() => HTMLElement[]} */
const buttons = () => [...document.querySelectorAll("button")].filter((it) => it.dataset.origin);

export class Hand {
  #board;
  #carried = element("div", { class: "piece held carried" });

  /** @param {HTMLElement} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {string | null} selected The origin of the piece that is picked up.
   * @param {string | undefined} hinted
   */
  mark(selected, hinted) {
    for (const button of buttons()) {
      button.setAttribute("aria-pressed", String(button.dataset.origin === selected));
      button.classList.toggle("hinted", button.dataset.origin === hinted);
    }
  }

  /**
   * Carries a copy of a piece, the size of a square, at the pointer. `null` ends that.
   * @param {string} origin
   * @param {Place | null} pointer
   * @param {Grid} grid
   */
  hold(origin, pointer, { files }) {
    const figure = buttons().find(({ dataset }) => dataset.origin === origin)?.firstChild;
    if (!pointer || !figure) return this.#carried.remove();
    if (!this.#carried.isConnected) {
      this.#carried.replaceChildren(figure.cloneNode(true));
      document.body.append(this.#carried);
    }
    const { left, top, width } = this.#board.getBoundingClientRect();
    const side = width / files;
    const [x, y] = [left + (pointer.column - 0.5) * side, top + (pointer.row - 0.5) * side];
    const { style } = this.#carried;
    style.width = style.height = `${side}px`;
    style.translate = `${x}px ${y}px`;
  }
}
