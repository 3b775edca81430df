/** The grid of squares: their marks, their spoken names and the keyboard's cursor. */

import { element } from "../dom.js";
import { USUAL_GRID, isDark, placeOf, squareAt } from "./geometry.js";

/** @import { Grid } from "./geometry.js" */

/** @typedef {{ classes: string[], label: string, badges: string[] }} Marks */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const BADGES = { escort: "E", decoy: "D", losing: "!" };

export class Squares {
  root = element("div", { class: "squares", role: "grid", "aria-label": "Board" });
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #grid = USUAL_GRID;
  #cursor = "a1";

  /** @param {(square: string | null) => void} onPick `null` lets go of the piece. */
  constructor(onPick) {
    this.root.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.placeCursor(target.dataset.square ?? this.#cursor);
    });
    this.root.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in STEPS) this.#step(STEPS[event.key]);
      else if (event.key === "Enter" || event.key === " ") onPick(this.#cursor);
      else if (event.key === "Escape") onPick(null);
      else return;
      event.preventDefault();
    });
  }

  /** @param {Grid} grid */
  layOut(grid) {
    const hadFocus = this.root.contains(document.activeElement);
    this.#grid = grid;
    this.#cells.clear();
    const [columns, rows] = [grid.files, grid.ranks].map((count) => [...Array(count).keys()]);
    const line = (/** @type {number} */ row) =>
      element("div", { role: "row" }, ...columns.map((column) => this.#makeCell(column, row)));
    this.root.replaceChildren(...rows.map(line));
    this.placeCursor(this.#cells.has(this.#cursor) ? this.#cursor : "a1");
    if (hadFocus) this.focus();
  }

  /** @param {(square: string) => Marks} marksOf */
  mark(marksOf) {
    for (const [square, cell] of this.#cells) {
      const { classes, label, badges } = marksOf(square);
      cell.className = ["square", ...(isDark(square) ? ["dark"] : []), ...classes].join(" ");
      cell.setAttribute("aria-label", label);
      cell.setAttribute("aria-selected", String(classes.includes("selected")));
      cell.firstElementChild?.replaceChildren(
        ...badges.map((badge) => element("span", { class: `badge ${badge}` }, BADGES[badge])),
      );
    }
  }

  /**
   * Makes a square the board's one tab stop.
   * @param {string} square
   */
  placeCursor(square) {
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#cells.get(square)?.setAttribute("tabindex", "0");
    if (this.root.contains(document.activeElement)) this.focus();
  }

  focus() {
    this.#cells.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {[number, number]} step */
  #step([right, down]) {
    const { column, row } = placeOf(this.#cursor, this.#grid);
    const next = squareAt({ column: column + right, row: row + down }, this.#grid);
    this.placeCursor(next ?? this.#cursor);
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #makeCell(column, row) {
    const square = squareAt({ column, row }, this.#grid) ?? "";
    /** @type {(name: string, text: string) => HTMLElement} */
    const ornament = (name, text) =>
      element("span", { class: name, "data-text": text, "aria-hidden": "true" });
    const attributes = { role: "gridcell", tabindex: "-1", "data-square": square };
    const cell = element("div", attributes, ornament("badges", ""));
    if (column === 0) cell.append(ornament("coordinate rank", square[1]));
    if (row === this.#grid.ranks - 1) cell.append(ornament("coordinate file", square[0]));
    this.#cells.set(square, cell);
    return cell;
  }
}
