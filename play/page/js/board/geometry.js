/** Where squares lie on the screen, in columns and rows from the top left corner. */

import { FILES } from "../men.js";

/** @import { Colour } from "../protocol.js" */

/** @typedef {{ column: number, row: number }} Place */

/**
 * In Racing Kings both kings run the same way, so the finish line stays at the top.
 * @type {(variant: string, viewer: Colour) => boolean}
 */
export const isFlipped = (variant, viewer) => viewer === "black" && variant !== "racingkings";

/** @type {(square: string, flipped: boolean) => Place} */
export function placeOf(square, flipped) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return flipped ? { column: 7 - file, row: rank } : { column: file, row: 7 - rank };
}

/**
 * @param {Place} place It may lie anywhere within a square.
 * @param {boolean} flipped
 * @returns {string | null} `null` off the board.
 */
export function squareAt(place, flipped) {
  const [column, row] = [Math.floor(place.column), Math.floor(place.row)];
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
  return flipped ? FILES[7 - column] + (row + 1) : FILES[column] + (8 - row);
}

/** @type {(from: string, to: string) => number} */
export function distance(from, to) {
  const [start, end] = [placeOf(from, false), placeOf(to, false)];
  return Math.hypot(end.column - start.column, end.row - start.row);
}
