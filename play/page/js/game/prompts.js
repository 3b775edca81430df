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
  const answer = await question(
    "This move loses",
    `${choice.move.san} would make the same position stand ${often}.`,
    [
      element("button", { class: "primary", value: "" }, "Choose another"),
      element("button", { class: "pill", value: "play" }, "Play it anyway"),
    ],
  );
  return answer === "play" ? choice : undefined;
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
