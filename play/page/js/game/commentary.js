/** What the status card says about a game against a level. */

import { nameOf } from "../men.js";
import { capitalised, describeMove, explainLastReply, explainOutcome } from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Refusal } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, string>} */
const AIMS = {
  racingkings: "Race your king to the finish line. Nobody may give check.",
  drawless: "Capture the other king, or bring yours to the far gold rank.",
};

/**
 * @param {Refusal} refusal
 * @returns {Status}
 */
export function refusalStatus({ from, to, reason }) {
  const [headline, rule] =
    reason === "gives-check"
      ? ["That would give check", "no move may attack the other king"]
      : ["That would leave your king attacked", "your own king must always be safe"];
  return { headline, detail: `${from} to ${to} is not allowed: ${rule}.`, tone: "bad" };
}

/**
 * @param {Session} session
 * @returns {Status}
 */
function resultStatus({ game, frame, view }) {
  const outcome = frame.outcome ?? { winner: null, termination: "max-plies" };
  const detail = explainOutcome(outcome, view.frames);
  if (!frame.outcome) return { headline: "Unfinished", detail, tone: "warning" };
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
  if (hint) {
    const detail = `Try the ${nameOf(hint.piece)} from ${hint.from} to ${hint.to}.`;
    return { headline: `Hint: ${hint.san}`, detail };
  }
  if (frame.last_reply) return { ...explainLastReply(game.variant, frame), tone: "warning" };
  const detail =
    session.undoPly < 0
      ? `You play ${capitalised(game.colour)}. ${AIMS[game.variant] ?? ""}`
      : describeMove(frame);
  const thinking = `${capitalised(game.level)} is thinking…`;
  return { headline: frame.turn === game.colour ? "Your move" : thinking, detail };
}
