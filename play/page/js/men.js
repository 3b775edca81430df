/** Pieces, which the engine names by their FEN letters, and where a frame has them. */

/** @import { Colour, Frame } from "./protocol.js" */

export const FILES = "abcdefgh";

/** In the order of a frame's `board`. */
export const SQUARES = [..."12345678"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @type {Record<string, string>} */
const NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {(letter: string) => Colour} */
export const colourOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/** @type {(letter: string) => string} */
export const nameOf = (letter) => NAMES[letter.toLowerCase()];

/** @type {(colour: Colour) => string} */
export const kingOf = (colour) => (colour === "white" ? "K" : "k");

/** @type {(frame: Frame, square: string) => string | null} */
export function pieceOn(frame, square) {
  const letter = frame.board[SQUARES.indexOf(square)];
  return letter === "." ? null : letter;
}

/** @type {(frame: Frame, colour: Colour) => string | undefined} */
export const kingSquare = (frame, colour) => SQUARES[frame.board.indexOf(kingOf(colour))];
