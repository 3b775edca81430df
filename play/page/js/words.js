/** Moves in plain words. */

import { colourOf, nameOf, pieceOn } from "./men.js";

/** @import { Choice, Frame, Pictures } from "./protocol.js" */

/** @type {(word: string) => string} */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * Such as "Learner", or "Level 1" in a ladder.
 * @type {(level: string) => string}
 */
export const levelTitle = (level) => capitalised(level.replace("_", " "));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * An Escort or a Decoy, with what its SAN stands for.
 * @param {Frame} frame The position after the move.
 * @returns {string | null} `null` for any other move.
 */
export function explainSpecialMove(frame) {
  if (!frame.move?.companion) return null;
  const { san, piece, from, to, kind, companion } = frame.move;
  const side = capitalised(colourOf(piece));
  if (kind === "decoy") {
    return `${san} is a Decoy: ${side}'s king on ${from} swaps with the pawn on ${to}.`;
  }
  if (kind !== "escort") return null;
  const escort = `${nameOf(pieceOn(frame, companion.to) ?? "")} goes to ${companion.to}`;
  return `${san} is an Escort: ${side}'s ${escort}, and the king leaps it to ${to}.`;
}

/**
 * Such as "White rook g2 to g7, takes the knight."
 * @param {Frame} frame The position after the move.
 * @param {Pictures} [pictures]
 */
export function describeMove(frame, pictures) {
  if (!frame.move) return "The start position.";
  const { piece, from, to, kind, captured, promotion, exploded } = frame.move;
  const [side, name] = [capitalised(colourOf(piece)), nameOf(piece, pictures)];
  if (kind === "drop") return `${side} drops a ${name} on ${to}.`;
  const parts = [`${side} ${name} ${from === to ? "stays on" : `${from} to`} ${to}`];
  if (kind === "castle") parts.push("castling");
  if (captured) parts.push(`takes the ${nameOf(captured, pictures)}`);
  if (promotion) parts.push(`becomes a ${nameOf(promotion, pictures)}`);
  if (exploded.length === 1) parts.push("explodes");
  if (exploded.length > 1)
    parts.push(`explodes with ${counted(exploded.length - 1, "more piece")}`);
  return explainSpecialMove(frame) ?? `${parts.join(", ")}.`;
}

/** @type {(frame: Frame) => boolean} Whether the move that led to it gave check. */
export const isCheck = ({ move }) => Boolean(move?.san.endsWith("+"));

/** @type {(choice: Choice) => boolean} */
export const losesByRepetition = ({ outcome, turn }) =>
  outcome?.termination === "repetition" && outcome.winner === turn;
