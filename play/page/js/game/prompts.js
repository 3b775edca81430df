/** The questions that may stand between what the player picks and what happens. */

import { question } from "../dialogs.js";
import { element } from "../dom.js";
import { figure } from "../figure.js";
import { nameOf } from "../men.js";
import { capitalised, losesByRepetition } from "../words.js";

/** @import { Choice, Pictures, Variant } from "../protocol.js" */

/**
 * @param {Choice[]} choices Where promotion is optional, the first leaves the piece as it is.
 * @param {Pictures} pictures
 */
async function choosePromotion(choices, pictures) {
  const name = nameOf(choices[0].move.piece, pictures);
  const buttons = choices.toReversed().map(({ move: { uci, piece, promotion } }) => {
    const button = element("button", { class: "promotion", value: uci });
    button.append(figure(promotion ?? piece, pictures));
    if (promotion) button.ariaLabel = capitalised(nameOf(promotion, pictures));
    else button.append("Do not promote");
    return button;
  });
  const uci = await question(`Promote the ${name} to`, "", buttons);
  return choices.find(({ move }) => move.uci === uci);
}

/**
 * @param {Choice} choice
 * @param {string | null} builtIn
 */
async function confirmRepetition(choice, builtIn) {
  const often = builtIn
    ? "for the third time, and whoever repeats by choice loses the game"
    : "once too often, and by these rules that loses the game";
  const detail = `${choice.move.san} would make the same position stand ${often}.`;
  const plays = await confirm("This move loses", detail, "Choose another", "Play it anyway");
  return plays ? choice : undefined;
}

/**
 * @param {Choice[]} choices The legal moves between two squares.
 * @param {Variant} variant
 * @returns {Promise<Choice | undefined>} None if the player thinks better of it.
 */
export async function settleChoice(choices, { built_in, equipment }) {
  if (choices.length > 1) return choosePromotion(choices, equipment.pictures);
  return losesByRepetition(choices[0]) ? confirmRepetition(choices[0], built_in) : choices[0];
}

/**
 * Asks before a step that cannot be taken back. The answer that changes nothing has the focus.
 * @param {string} heading
 * @param {string} detail
 * @param {string} keep
 * @param {string} goOn
 */
async function confirm(heading, detail, keep, goOn) {
  const answer = await question(heading, detail, [
    element("button", { class: "primary", value: "" }, keep),
    element("button", { class: "pill", value: "go on" }, goOn),
  ]);
  return answer === "go on";
}

/** Whether the game in progress may be given up for another. */
export function confirmReplacement() {
  const detail = "It is not finished, and you cannot come back to it.";
  return confirm("Replace the game in progress?", detail, "Keep my game", "Replace it");
}

/** Whether a counted result may leave the record. */
export function confirmWithdrawal() {
  const detail = "Undo takes this result out of your record, and the game goes on as practice.";
  return confirm("Give up the result?", detail, "Keep the result", "Undo anyway");
}

/**
 * Whether a game that counts may become practice.
 * @param {"Hint" | "Undo"} aid
 */
export function confirmPractice(aid) {
  const detail = `A game with ${aid} is practice, and its result is left out of your record.`;
  return confirm("Make this game practice?", detail, "Play on", `${aid} anyway`);
}
