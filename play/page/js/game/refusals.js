/** Why the move that the player has tried is not allowed. */

import { colourOf, kingSquare, nameOf, other, pieceOn } from "../men.js";
import { capitalised } from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { View } from "../protocol.js" */

/** @typedef {Status & { alarmed?: string }} Objection `alarmed` is the king that it is about. */

/** @type {Record<string, string>} */
const WAYS = {
  king: "A king steps to a neighbouring square.",
  queen: "A queen moves in any straight line, and cannot jump.",
  rook: "A rook moves along a rank or a file, and cannot jump.",
  bishop: "A bishop moves along a diagonal, and cannot jump.",
  knight: "A knight leaps two squares one way and one across.",
  pawn: "A pawn steps ahead to an empty square, and captures diagonally.",
};

const DRAWLESS_KING = "A king steps one square, or uses an Escort or a Decoy. It never castles.";

/**
 * @param {View} view
 * @param {{ from: string, to: string }} path No legal move takes it.
 * @returns {Objection}
 */
export function objectTo({ variant, frames, refusals }, { from, to }) {
  const frame = frames[frames.length - 1];
  const [mover, target] = [pieceOn(frame, from) ?? "", pieceOn(frame, to)];
  /** @type {(headline: string, detail: string, alarmed?: string) => Objection} */
  const objection = (headline, detail, alarmed) => ({ headline, detail, alarmed, tone: "bad" });

  if (colourOf(mover) !== frame.turn) {
    return objection("That is not your piece", `You play ${capitalised(frame.turn)}.`);
  }
  const reason = refusals.find((refusal) => refusal.from === from && refusal.to === to)?.reason;
  if (reason === "gives-check") {
    const detail = `${from} to ${to} is not allowed: no move may attack the other king.`;
    return objection("That would give check", detail, kingSquare(frame, other(frame.turn)));
  }
  if (reason === "leaves-king-attacked") {
    const detail = `${from} to ${to} is not allowed: your own king must always be safe.`;
    return objection("That would leave your king attacked", detail, kingSquare(frame, frame.turn));
  }
  const headline = `${from} to ${to} is not allowed`;
  const name = nameOf(mover);
  if (target && colourOf(target) === frame.turn) {
    return objection(headline, `Your own ${nameOf(target)} stands there.`);
  }
  return objection(
    headline,
    name === "king" && variant === "drawless" ? DRAWLESS_KING : WAYS[name],
  );
}
