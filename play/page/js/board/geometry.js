/** Where squares lie on the screen, in columns and rows from the top left corner. */

import { FILES } from "../men.js";

/** @import { Colour } from "../protocol.js" */

/** @typedef {{ column: number, row: number }} Place */

/** @typedef {{ files: number, ranks: number, flipped: boolean }} Grid */

/** @type {Grid} */
export const USUAL_GRID = { files: 8, ranks: 8, flipped: false };

/**
 * In Racing Kings both kings run the same way, so the finish line stays at the top.
 * @type {(builtIn: string | null, viewer: Colour) => boolean}
 */
export const isFlipped = (builtIn, viewer) => viewer === "black" && builtIn !== "racingkings";

/** @type {(square: string, grid: Grid) => Place} */
export function placeOf(square, { files, ranks, flipped }) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return flipped
    ? { column: files - 1 - file, row: rank }
    : { column: file, row: ranks - 1 - rank };
}

/**
 * @param {Place} place It may lie anywhere within a square.
 * @param {Grid} grid
 * @returns {string | null} `null` off the board.
 */
export function squareAt(place, { files, ranks, flipped }) {
  const [column, row] = [Math.floor(place.column), Math.floor(place.row)];
  if (Math.min(column, row) < 0 || column >= files || row >= ranks) return null;
  return flipped ? FILES[files - 1 - column] + (row + 1) : FILES[column] + (ranks - row);
}

/** @type {(square: string) => boolean} On a board of any size, a1 is dark. */
export const isDark = (square) => (FILES.indexOf(square[0]) + Number(square[1])) % 2 === 1;

/** @type {(from: string, to: string) => number} */
export function distance(from, to) {
  const [start, end] = [placeOf(from, USUAL_GRID), placeOf(to, USUAL_GRID)];
  return Math.hypot(end.column - start.column, end.row - start.row);
}
