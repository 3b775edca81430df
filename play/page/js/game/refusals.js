/** Why the move that the player has tried is not allowed. */

import { colourOf, gestureOf, isInHand, kingSquare, nameOf, other, pieceOn } from "../men.js";
import { capitalised, isCheck } from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Session } from "./session.js" */

/** @typedef {Status & { alarmed?: string }} Objection `alarmed` is the king that it is about. */

/** @type {Record<string, string>} In Racing Kings and Drawless. */
const WAYS = {
  king: "A king steps to a neighbouring square.",
  queen: "A queen moves in any straight line, and cannot jump.",
  rook: "A rook moves along a rank or a file, and cannot jump.",
  bishop: "A bishop moves along a diagonal, and cannot jump.",
  knight: "A knight leaps two squares one way and one across.",
  pawn: "A pawn steps ahead to an empty square, and captures diagonally.",
};

const DRAWLESS_KING = "A king steps one square, or uses an Escort or a Decoy. It never castles.";

/** More squares than this would not fit the status, and the board marks them anyway. */
const MOST_LISTED = 6;

/**
 * What a piece may do instead. The page does not know which rule forbids its move.
 * @param {Session} session
 * @param {string} from
 */
function alternatives({ frame, choices }, from) {
  const gestures = choices.map(({ move }) => gestureOf(move));
  const targets = [...new Set(gestures.flatMap((it) => (it.from === from ? [it.to] : [])))];
  const check = isCheck(frame) ? "You are in check. " : "";
  if (targets.length === 0) {
    const onlyCaptures = !check && choices.every(({ move }) => move.captured);
    return onlyCaptures ? "Only a capture is legal now." : `${check}That piece cannot move now.`;
  }
  if (targets.length > MOST_LISTED) return `${check}Pick the piece to see where it can go.`;
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(targets);
  return `${check}That piece can go to ${list}.`;
}

/**
 * @param {Session} session
 * @param {{ from: string, to: string }} path No legal move takes it.
 * @returns {Objection}
 */
export function objectTo(session, { from, to }) {
  const { variant, frame, view } = session;
  const { pictures } = variant.equipment;
  const [mover, target] = [pieceOn(frame, from) ?? "", pieceOn(frame, to)];
  /** @type {(headline: string, detail: string, alarmed?: string) => Objection} */
  const objection = (headline, detail, alarmed) => ({ headline, detail, alarmed, tone: "bad" });

  if (colourOf(mover) !== frame.turn) {
    return objection("That is not your piece", `You play ${capitalised(frame.turn)}.`);
  }
  const reason = view.refusals.find((it) => it.from === from && it.to === to)?.reason;
  if (reason === "gives-check") {
    const detail = `${from} to ${to} is not allowed: no move may attack the other king.`;
    return objection("That would give check", detail, kingSquare(frame, other(frame.turn)));
  }
  if (reason === "leaves-king-attacked") {
    const detail = `${from} to ${to} is not allowed: your own king must always be safe.`;
    return objection("That would leave your king attacked", detail, kingSquare(frame, frame.turn));
  }
  const name = nameOf(mover, pictures);
  if (isInHand(from)) {
    const detail = target ? "A drop needs an empty square." : alternatives(session, from);
    return objection(`A ${name} cannot be dropped on ${to}`, detail);
  }
  const headline = `${from} to ${to} is not allowed`;
  if (target && colourOf(target) === frame.turn) {
    return objection(headline, `Your own ${nameOf(target, pictures)} stands there.`);
  }
  if (variant.description) return objection(headline, alternatives(session, from));
  const isDrawlessKing = name === "king" && variant.built_in === "drawless";
  return objection(headline, isDrawlessKing ? DRAWLESS_KING : WAYS[name]);
}
