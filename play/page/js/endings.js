/** How games end, in plain words. */

import { other } from "./men.js";
import { capitalised } from "./words.js";

/** @import { Colour, Frame, Outcome } from "./protocol.js" */

/**
 * @param {Colour} winner
 * @param {Frame[]} frames
 */
function explainGoal(winner, frames) {
  if (winner === "black") return "Black's king crossed the finish line first.";
  return frames.at(-2)?.last_reply
    ? "White's king crossed the finish line, and Black's last reply did not follow it."
    : "White's king crossed the finish line, and Black has no reply that draws.";
}

/**
 * A set position shows where the kings stand, but not how they came there.
 * @param {Outcome} outcome
 * @returns {string | undefined} None if the usual words hold.
 */
function explainSetPosition({ winner, termination }) {
  if (termination === "both-goal") return "Both kings already stand on the finish line.";
  if (!winner) return undefined;
  if (termination === "king-capture") return `${capitalised(other(winner))} has no king.`;
  const [line, rank] = ["the finish line", "the far rank"];
  const place = { goal: line, invasion: rank, "invasion-survived": rank }[termination];
  return place && `${capitalised(winner)}'s king already stands on ${place}, and has won.`;
}

/**
 * @param {Outcome} outcome
 * @param {Frame[]} frames The whole game.
 */
function explainBuiltIn({ winner, termination }, frames) {
  /** @type {Record<string, string>} */
  const undecided = {
    "both-goal": "Black's king followed White's over the finish line with its last reply.",
    stalemate: `${capitalised(frames[frames.length - 1].turn)} has no legal move: stalemate.`,
    repetition: "The same position stood for the third time.",
    "fifty-moves": "The fifty-move rule: nobody made progress for fifty moves each.",
    "insufficient-material": "Neither side has the pieces to give mate.",
    adjudication: "The game was adjudicated a draw.",
    "max-plies": "The game was cut off at its length limit, so it has no result.",
  };
  if (!winner) return undecided[termination] ?? "";
  const [won, lost] = [capitalised(winner), capitalised(other(winner))];
  /** @type {Record<string, string>} */
  const decided = {
    goal: explainGoal(winner, frames),
    "king-capture": `${won} captured ${lost}'s king.`,
    invasion: `${won}'s king reached the far rank unattacked: a Royal Invasion.`,
    "invasion-survived": `${won}'s king reached the far rank under attack, and was not captured.`,
    repetition: `${lost} made the same position stand for the third time.`,
    "repetition-forced": `${lost} forced ${won} to make the same position stand for the third time.`,
    "no-moves": `${lost} has no legal move.`,
    checkmate: `${lost} is checkmated.`,
    time: `${lost} ran out of time.`,
    "illegal-move": `${lost} tried an illegal move.`,
    crash: `${lost}'s engine crashed.`,
    unresponsive: `${lost}'s engine stopped answering.`,
    adjudication: `The game was adjudicated a win for ${won}.`,
  };
  return decided[termination] ?? "";
}

/**
 * A rules file says who wins by each of its endings.
 * @param {Outcome} outcome
 * @param {Frame[]} frames The whole game.
 */
function explainDefined(outcome, frames) {
  const { winner, termination } = outcome;
  const toMove = capitalised(frames[frames.length - 1].turn);
  const [won, lost] = winner ? [winner, other(winner)].map(capitalised) : ["", ""];
  const verdict = `which by these rules is ${winner ? `a win for ${won}` : "a draw"}`;
  /** @type {Record<string, string>} */
  const endings = {
    checkmate: `${toMove} is checkmated${lost === toMove ? "" : `, ${verdict}`}.`,
    stalemate: `${toMove} has no legal move, ${verdict}.`,
    extinction: `One side has too few pieces of a kind left, ${verdict}.`,
    repetition: `The same position stood too often, ${verdict}.`,
    "both-goal": "Both sides reached their goal squares.",
    "move-rule": "The move rule: nobody made progress within its limit.",
    ...(winner && {
      goal: `${won} reached the goal squares.`,
      checks: `${won} has given enough checks to win.`,
      "perpetual-check": `${lost} repeated the position by perpetual check, which loses.`,
      "pawn-drop-mate": `${lost} gave mate by dropping a pawn, which loses.`,
    }),
  };
  return endings[termination] ?? explainBuiltIn(outcome, frames);
}

/**
 * Why a game ended as it did.
 * @param {string | null} builtIn The variant's name, or `null` if a rules file defines it.
 * @param {Outcome} outcome
 * @param {Frame[]} frames The whole game.
 */
export function explainOutcome(builtIn, outcome, frames) {
  if (!builtIn) return explainDefined(outcome, frames);
  const isSet = frames.length === 1 && frames[0].outcome;
  return (isSet && explainSetPosition(outcome)) || explainBuiltIn(outcome, frames);
}

/**
 * What hangs on the move of a side whose opponent has reached its goal.
 * @param {string | null} builtIn
 * @param {Frame} frame
 */
export function explainLastReply(builtIn, { turn }) {
  const [defender, invader] = [turn, other(turn)].map(capitalised);
  if (builtIn === "drawless") {
    return {
      headline: "One move to survive",
      detail: `${invader}'s king has invaded under attack. ${defender} must capture it now, or lose.`,
    };
  }
  const detail = builtIn
    ? "White's king is home. Black draws by reaching the finish line with this move."
    : `${invader} has reached the goal squares, and wins unless this move answers it.`;
  return { headline: `${defender} has one last reply`, detail };
}
