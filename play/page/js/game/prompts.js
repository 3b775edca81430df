/** The questions that may stand between what the player picks and what happens. */

import { question } from "../dialogs.js";
import { element } from "../dom.js";
import { figure } from "../figure.js";
import { nameOf } from "../men.js";
import { capitalised, losesByRepetition } from "../words.js";

/** @import { Choice } from "../protocol.js" */

/** @param {Choice[]} choices */
async function choosePromotion(choices) {
  const buttons = choices.toReversed().map(({ move }) => {
    const letter = move.promotion ?? move.piece;
    const attributes = { class: "promotion", "aria-label": capitalised(nameOf(letter)) };
    return element("button", { ...attributes, value: move.uci }, figure(letter));
  });
  const uci = await question("Promote the pawn to", "", buttons);
  return choices.find(({ move }) => move.uci === uci);
}

/** @param {Choice} choice */
async function confirmRepetition(choice) {
  const answer = await question(
    "This move loses",
    `${choice.move.san} would make the same position stand for the third time, and whoever ` +
      "repeats by choice loses the game.",
    [
      element("button", { class: "primary", value: "" }, "Choose another"),
      element("button", { class: "pill", value: "play" }, "Play it anyway"),
    ],
  );
  return answer === "play" ? choice : undefined;
}

/**
 * @param {Choice[]} choices The legal moves between two squares.
 * @returns {Promise<Choice | undefined>} None if the player thinks better of it.
 */
export async function settleChoice(choices) {
  if (choices.length > 1) return choosePromotion(choices);
  return losesByRepetition(choices[0]) ? confirmRepetition(choices[0]) : choices[0];
}

/** Whether the game in progress may be given up for a set position. */
export async function confirmReplacement() {
  const answer = await question(
    "Replace the game in progress?",
    "It is not finished, and you cannot come back to it.",
    [
      element("button", { class: "primary", value: "" }, "Keep my game"),
      element("button", { class: "pill", value: "replace" }, "Replace it"),
    ],
  );
  return answer === "replace";
}
