/** Pieces, which the engine names by their FEN letters, and where a frame has them. */

/** @import { Colour, Equipment, Frame, Move, Pictures } from "./protocol.js" */

export const FILES = "abcdefgh";

/** In the order of a frame's `board`. */
export const SQUARES = [..."12345678"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @type {Record<string, string>} */
const NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {Equipment} */
export const CHESS_SET = {
  files: 8,
  ranks: 8,
  pictures: Object.fromEntries(Object.keys(NAMES).map((letter) => [letter, letter])),
};

/** @type {(letter: string) => Colour} */
export const colourOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/**
 * Such as "knight", or "piece G" for one that has no picture.
 * @param {string} letter
 * @param {Pictures} [pictures]
 */
export function nameOf(letter, pictures = CHESS_SET.pictures) {
  const picture = pictures[letter.toLowerCase()];
  return picture ? NAMES[picture] : `piece ${letter.toUpperCase()}`;
}

/** @type {(colour: Colour) => string} */
export const kingOf = (colour) => (colour === "white" ? "K" : "k");

/**
 * A move's origin is a square, or a place in a hand: the piece's letter and an "@".
 * @type {(letter: string) => string}
 */
export const originInHand = (letter) => `${letter}@`;

/** @type {(origin: string) => boolean} */
export const isInHand = (origin) => origin.endsWith("@");

/**
 * What a player picks to make a move. UCI has castling end on the rook wherever the king's own
 * square would be ambiguous, as in Chess960.
 * @type {(move: Move) => { from: string, to: string }}
 */
export const gestureOf = ({ uci, kind, piece, from }) => ({
  from: kind === "drop" ? originInHand(piece) : from,
  to: uci.slice(2, 4),
});

/** @type {(frame: Frame, origin: string) => string | null} */
export function pieceOn(frame, origin) {
  if (isInHand(origin)) {
    return frame.hands?.[colourOf(origin[0])].includes(origin[0]) ? origin[0] : null;
  }
  const letter = frame.board[SQUARES.indexOf(origin)];
  return letter === "." ? null : letter;
}

/** @type {(frame: Frame, colour: Colour) => string | undefined} */
export const kingSquare = (frame, colour) => SQUARES[frame.board.indexOf(kingOf(colour))];
