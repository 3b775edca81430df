/** Why the move that the player has tried is not allowed. */

import { colourOf, gestureOf, isInHand, kingSquare, nameOf, other, pieceOn } from "../men.js";
import { capitalised, isCheck } from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Refusal } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ from: string, to: string }} Path */

/**
 * `to` is the square that was tried, and `alarmed` the king that stands against the move.
 * @typedef {Status & { to: string, alarmed?: string }} Objection
 */

/** @type {Record<string, string>} In Racing Kings and Drawless. */
const WAYS = {
  king: "A king steps to a neighbouring square.",
  queen: "A queen moves in any straight line, and cannot jump.",
  rook: "A rook moves along a rank or a file, and cannot jump.",
  bishop: "A bishop moves along a diagonal, and cannot jump.",
  knight: "A knight leaps two squares one way and one across.",
  pawn: "A pawn steps to the empty square ahead, or two at first, and captures diagonally.",
};

const DRAWLESS_KING = "A king steps one square, or to a square marked E or D. It never castles.";

const CASTLING =
  "King and rook must be unmoved, their way clear, and the king's squares unattacked.";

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

/** @type {(session: Session, path: Path) => Refusal | undefined} */
const refusalOf = ({ view }, { from, to }) =>
  view.refusals.find((it) => it.from === from && it.to === to);

/**
 * @param {Session} session
 * @param {Refusal} refusal That of an Escort or a Decoy.
 */
function explainSpecial({ frame }, { from, to, reason, rank, square = to }) {
  const piece = `${nameOf(pieceOn(frame, square) ?? "")} on ${square}`;
  const line = from[0] === to[0] ? "file" : from[1] === to[1] ? "rank" : "diagonal";
  const slider = line === "diagonal" ? "bishop" : "rook";
  /** @type {Record<string, string>} */
  const details = {
    "decoy-off": `Your own ${piece} is in the way, and this game has no Decoy.`,
    "decoy-not-pawn": `The king swaps only with a pawn, not with the ${piece}.`,
    "decoy-too-low": `The pawn must stand on your rank ${rank} or beyond, counted from your side.`,
    "escort-off": "A king steps one square, and this game has no Escort.",
    "escort-missing": `It needs your queen or ${slider} further along that ${line}.`,
    "escort-adjacent": `The ${piece} is already beside the king. An escort must slide up to it.`,
    "escort-blocked": `The ${piece} is in the way.`,
  };
  const headline = reason.startsWith("decoy") ? `No Decoy on ${to}` : `No Escort to ${to}`;
  return { headline, detail: details[reason] };
}

/**
 * How to make the Escort or the Decoy whose two pieces the player has brought together.
 * @param {Session} session
 * @param {Path} path
 */
function specialMoveOf({ choices }, { from, to }) {
  const { move } =
    choices.find(({ move: { from: king, companion } }) =>
      [from, to].every((square) => square === king || square === companion?.from),
    ) ?? {};
  if (!move?.companion) return undefined;
  const name = { escort: "the Escort", decoy: "the Decoy" }[String(move.kind)] ?? "castling";
  return `For ${name}, pick the king and then ${gestureOf(move).to}.`;
}

/**
 * Whether a move in chess or Chess960 looks like castling.
 * @param {Session} session
 * @param {Path} path
 */
function triesCastling({ variant, frame }, { from, to }) {
  const [king, rook, rank] = frame.turn === "white" ? "KR1" : "kr8";
  const isAlongRank = pieceOn(frame, from) === king && from[1] === rank && to[1] === rank;
  const leaps = variant.built_in === "chess" && from[0] === "e" && "cg".includes(to[0]);
  return isAlongRank && (leaps || (variant.built_in === "chess960" && pieceOn(frame, to) === rook));
}

/**
 * A tap on the king and then on a pawn beside it picks the pawn up, but may have meant a Decoy.
 * @param {Session} session
 * @param {Path} path
 * @returns {Objection | null}
 */
export function noteOnDecoy(session, path) {
  const refusal = refusalOf(session, path);
  if (refusal?.reason !== "decoy-too-low") return null;
  return { ...explainSpecial(session, refusal), to: path.to, tone: "warning" };
}

/**
 * @param {Session} session
 * @param {Path} path No legal move takes it.
 * @returns {Objection}
 */
export function objectTo(session, path) {
  const [{ variant, frame }, { from, to }] = [session, path];
  const { pictures } = variant.equipment;
  const [mover, target] = [pieceOn(frame, from) ?? "", pieceOn(frame, to)];
  /** @type {(headline: string, detail: string, alarmed?: string) => Objection} */
  const objection = (headline, detail, alarmed) => ({ headline, detail, to, alarmed, tone: "bad" });

  if (colourOf(mover) !== frame.turn) {
    return objection("That is not your piece", `You play ${capitalised(frame.turn)}.`);
  }
  const refusal = refusalOf(session, path);
  if (refusal?.reason === "gives-check") {
    const detail = `${from} to ${to} is not allowed: no move may attack the other king.`;
    return objection("That would give check", detail, kingSquare(frame, other(frame.turn)));
  }
  if (refusal?.reason === "leaves-king-attacked") {
    const detail = `${from} to ${to} is not allowed: your own king must always be safe.`;
    return objection("That would leave your king attacked", detail, kingSquare(frame, frame.turn));
  }
  if (refusal) return { ...explainSpecial(session, refusal), to, tone: "bad" };
  const name = nameOf(mover, pictures);
  if (isInHand(from)) {
    const detail = target ? "A drop needs an empty square." : alternatives(session, from);
    return objection(`A ${name} cannot be dropped on ${to}`, detail);
  }
  const headline = `${from} to ${to} is not allowed`;
  const advice = specialMoveOf(session, path);
  if (advice) return objection(headline, advice);
  if (triesCastling(session, path)) return objection("You cannot castle there now", CASTLING);
  if (target && colourOf(target) === frame.turn) {
    return objection(headline, `Your own ${nameOf(target, pictures)} stands there.`);
  }
  if (variant.description) return objection(headline, alternatives(session, from));
  const isDrawlessKing = name === "king" && variant.built_in === "drawless";
  return objection(headline, isDrawlessKing ? DRAWLESS_KING : WAYS[name]);
}
