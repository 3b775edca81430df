/** Small pictures: of a position, and of a piece's moves. */

import { element } from "../dom.js";
import { figure } from "../figure.js";
import { SQUARES, colourOf, nameOf, pieceOn } from "../men.js";
import { isDark, isFlipped, placeOf, squareAt } from "./geometry.js";

/** @import { Frame, Pictures, PieceSheet, Variant } from "../protocol.js" */
/** @import { Grid } from "./geometry.js" */

/** @type {Record<string, { classes: string, words: string }>} By the marks of a piece's sheet. */
export const REACHES = {
  "*": { classes: "moves-to takes", words: "moves or captures" },
  m: { classes: "moves-to", words: "only moves" },
  c: { classes: "takes", words: "only captures" },
  i: { classes: "first-move", words: "first move" },
};

/**
 * @param {Grid} grid
 * @param {string} label
 * @param {(cell: HTMLElement, square: string) => void} fill
 */
function smallBoard(grid, label, fill) {
  const board = element("div");
  board.style.setProperty("--files", String(grid.files));
  board.style.setProperty("--ranks", String(grid.ranks));
  for (let index = 0; index < grid.files * grid.ranks; index += 1) {
    const [column, row] = [index % grid.files, Math.floor(index / grid.files)];
    const square = squareAt({ column, row }, grid) ?? "";
    const cell = element("div", { class: isDark(square) ? "square dark" : "square" });
    fill(board.appendChild(cell), square);
  }
  return element("div", { class: "stage diagram", role: "img", "aria-label": label }, board);
}

/**
 * @param {Variant} variant
 * @param {Frame} frame It is seen as by its side to move.
 */
export function diagram({ built_in, equipment: { files, ranks, pictures } }, frame) {
  const pieces = SQUARES.flatMap((square) => {
    const letter = pieceOn(frame, square);
    return letter ? [`${colourOf(letter)} ${nameOf(letter, pictures)} ${square}`] : [];
  });
  const grid = { files, ranks, flipped: isFlipped(built_in, frame.turn) };
  const stage = smallBoard(grid, pieces.join(", "), (cell, square) => {
    const letter = pieceOn(frame, square);
    if (letter) cell.append(figure(letter, pictures));
  });
  stage.dataset.variant = built_in ?? "";
  return stage;
}

/**
 * @param {PieceSheet} sheet
 * @param {Pictures} pictures
 */
export function movesDiagram({ letter, diagram: rows }, pictures) {
  const grid = { files: rows.length, ranks: rows.length, flipped: false };
  /** @param {string} square */
  const markOn = (square) => {
    const { column, row } = placeOf(square, grid);
    return rows[row]?.[column];
  };
  const squaresMarked = (/** @type {string} */ mark) => SQUARES.filter((it) => markOn(it) === mark);
  const reaches = Object.entries(REACHES).flatMap(([mark, { words }]) => {
    const squares = squaresMarked(mark);
    return squares.length ? [`${words}: ${squares.join(" ")}`] : [];
  });
  const label = [`From ${squaresMarked(letter)}`, ...reaches].join("; ");
  return smallBoard(grid, label, (cell, square) => {
    const mark = markOn(square);
    if (mark === letter) cell.append(figure(letter, pictures));
    else if (mark in REACHES) cell.className += ` ${REACHES[mark].classes}`;
  });
}
