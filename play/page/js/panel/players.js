/** The two players, each with a lane of the race meter, or with the pieces that it has taken. */

import { element } from "../dom.js";
import { figure } from "../figure.js";
import { colourOf, kingOf } from "../men.js";
import { counted } from "../words.js";

/** @import { Colour, Frame } from "../protocol.js" */
/** @typedef {{ colour: Colour, name: string, note: string }} Player */

/** From the first rank to the last. A longer way round shows as an empty lane. */
const LANE_STEPS = 7;

/** @param {number | null} steps */
function lane(steps) {
  const run = steps === null ? 0 : LANE_STEPS - steps;
  const segments = Array.from({ length: LANE_STEPS }, (_, step) =>
    element("i", step < run ? { class: "run" } : {}),
  );
  const words = steps === null ? "Blocked" : steps === 0 ? "Home" : counted(steps, "step");
  return [
    element("span", { class: "lane", "aria-hidden": "true" }, ...segments),
    element("span", { class: "steps" }, words),
  ];
}

/**
 * @param {Colour} colour
 * @param {Frame[]} frames
 */
function captures(colour, frames) {
  const taken = frames.flatMap(({ move }) =>
    move?.captured && colourOf(move.piece) === colour ? [move.captured] : [],
  );
  const order = (/** @type {string} */ letter) => "kqrbnp".indexOf(letter.toLowerCase());
  taken.sort((one, another) => order(one) - order(another));
  return [element("span", { class: "captures" }, ...taken.map(figure))];
}

/**
 * @param {HTMLElement} root
 * @param {Player[]} players From the top down.
 * @param {Frame[]} frames The game up to the position shown.
 */
export function showPlayers(root, players, frames) {
  const { race, turn, outcome } = frames[frames.length - 1];
  const rows = players.map(({ colour, name, note }) => {
    const row = element(
      "div",
      { class: "player", "data-colour": colour },
      element(
        "span",
        { class: "token", role: "img", "aria-label": colour },
        figure(kingOf(colour)),
      ),
      element("span", { class: "name", title: name }, name, element("small", {}, note)),
      ...(race ? lane(race[colour]) : captures(colour, frames)),
    );
    row.classList.toggle("to-move", colour === turn && !outcome);
    row.classList.toggle("blocked", race?.[colour] === null);
    return row;
  });
  root.replaceChildren(...rows);
}
