/** What the status card says about a game against a level. */

import { explainLastReply, explainOutcome } from "../endings.js";
import { gestureOf, nameOf } from "../men.js";
import { capitalised, describeMove, explainSpecialMove, isCheck, levelTitle } from "../words.js";
import { taskOf } from "./examples.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Choice, Pictures } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, string>} */
const AIMS = {
  racingkings: "Race your king to the finish line. Nobody may give check.",
  drawless: "Capture the other king, or bring yours to the far gold rank.",
};

/** @type {(headline: string) => Status} */
export const waitingStatus = (headline) => ({
  headline,
  detail: "Waiting for the engine.",
  isWaiting: true,
});

/** @param {Session} session One that is over. */
export function explainEnd({ variant, frame, view }) {
  const outcome = frame.outcome ?? { winner: null, termination: "max-plies" };
  return explainOutcome(variant.built_in, outcome, view.frames);
}

/**
 * @param {Choice} hint
 * @param {Pictures} pictures
 */
function explainHint(hint, pictures) {
  const { from, to } = gestureOf(hint.move);
  const name = nameOf(hint.move.piece, pictures);
  if (hint.move.kind === "drop") return `Try dropping a ${name} on ${to}.`;
  return explainSpecialMove(hint) ?? `Try the ${name} from ${from} to ${to}.`;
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
    : { headline: `${levelTitle(game.level)} wins`, detail, tone: "bad" };
}

/**
 * @param {Session} session
 * @returns {Status}
 */
export function gameStatus(session) {
  const { variant, game, frame, hint } = session;
  const { pictures } = variant.equipment;
  if (session.isOver) return resultStatus(session);
  if (session.seeksHint) {
    const detail = `${levelTitle(session.hintLevel)} is thinking.`;
    return { headline: "Looking for a hint…", detail, isWaiting: true };
  }
  if (session.isUndoing) return waitingStatus("Taking your move back…");
  if (hint) return { headline: `Hint: ${hint.move.san}`, detail: explainHint(hint, pictures) };
  if (session.withdrawn) {
    return { headline: "Your move", detail: "After this Undo, the result has left your record." };
  }
  if (frame.last_reply) return { ...explainLastReply(variant.built_in, frame), tone: "warning" };
  const aim = taskOf(game) ?? AIMS[variant.built_in ?? ""] ?? "The book button has the rules.";
  const detail =
    session.undoPly < 0
      ? `You play ${capitalised(game.colour)}. ${aim}`
      : describeMove(frame, pictures);
  if (frame.turn !== game.colour) {
    return { headline: `${levelTitle(game.level)} is thinking…`, detail };
  }
  if (isCheck(frame)) return { headline: "You are in check", detail, tone: "warning" };
  return { headline: "Your move", detail };
}
