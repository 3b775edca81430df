/** What the status card says about a game against a level. */

import { nameOf } from "../men.js";
import {
  capitalised,
  describeMove,
  explainLastReply,
  explainOutcome,
  explainSpecialMove,
} from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, string>} */
const AIMS = {
  racingkings: "Race your king to the finish line. Nobody may give check.",
  drawless: "Capture the other king, or bring yours to the far gold rank.",
};

/** @param {Session} session One that is over. */
export function explainEnd({ frame, view }) {
  return explainOutcome(frame.outcome ?? { winner: null, termination: "max-plies" }, view.frames);
}

/**
 * How the game stands with the record.
 * @param {Session} session
 */
export function recordTag({ game, frame, view }) {
  if (game.practice) return "Practice";
  if (view.cut_off) return "Not counted";
  return frame.outcome ? "Counted" : "Counts";
}

/**
 * @param {Session} session
 * @returns {Status}
 */
function resultStatus(session) {
  const {
    game,
    frame: { outcome },
  } = session;
  const detail = explainEnd(session);
  if (game.moves.length === 0) return { headline: "This position is already over", detail };
  if (!outcome) return { headline: "Unfinished", detail, tone: "warning" };
  if (!outcome.winner) return { headline: "Draw", detail, tone: "warning" };
  return outcome.winner === game.colour
    ? { headline: "You win!", detail, tone: "good" }
    : { headline: `${capitalised(game.level)} wins`, detail, tone: "bad" };
}

/**
 * @param {Session} session
 * @returns {Status}
 */
export function gameStatus(session) {
  const { game, frame, hint } = session;
  if (session.isOver) return resultStatus(session);
  if (session.seeksHint)
    return { headline: "Looking for a hint…", detail: "Champion is thinking." };
  if (hint) {
    const { san, piece, from, to } = hint.move;
    const detail = explainSpecialMove(hint) ?? `Try the ${nameOf(piece)} from ${from} to ${to}.`;
    return { headline: `Hint: ${san}`, detail };
  }
  if (session.withdrawn) {
    return { headline: "Your move", detail: "After this Undo, the result has left your record." };
  }
  if (frame.last_reply) return { ...explainLastReply(game.variant, frame), tone: "warning" };
  const detail =
    session.undoPly < 0
      ? `You play ${capitalised(game.colour)}. ${AIMS[game.variant] ?? ""}`
      : describeMove(frame);
  const thinking = `${capitalised(game.level)} is thinking…`;
  return { headline: frame.turn === game.colour ? "Your move" : thinking, detail };
}
