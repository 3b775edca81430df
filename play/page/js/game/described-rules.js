/** The rules sheet of a variant that the engine describes. */

import { REACHES, movesDiagram } from "../board/diagram.js";
import { element } from "../dom.js";
import { capitalised } from "../words.js";

/** @import { Description, Variant } from "../protocol.js" */

/** @type {(sentences: string[]) => HTMLElement} */
const list = (sentences) => element("ul", {}, ...sentences.map((it) => element("li", {}, it)));

/**
 * @param {Variant} variant
 * @param {Description} description
 */
export function describedRules({ title, built_in, starts, equipment }, { pieces, play, endings }) {
  const key = Object.entries(REACHES)
    .filter(([mark]) => pieces.some(({ diagram }) => diagram.join("").includes(mark)))
    .map(([, { classes, words }]) =>
      element("span", {}, element("span", { class: `square ${classes}` }), words),
    );
  const sheets = pieces.map((piece) =>
    element(
      "div",
      { class: "piece-sheet" },
      movesDiagram(piece, equipment.pictures),
      element(
        "div",
        {},
        element("b", {}, capitalised(piece.name)),
        ...piece.notes.map((note) => element("p", {}, note)),
      ),
    ),
  );
  // Built-in chess and Chess960 have these two rules, which a rules file cannot state.
  const start = starts.length > 1 ? [`A game begins at one of ${starts.length} starts.`] : [];
  const material = built_in ? ["It is drawn when neither side has the pieces to give mate."] : [];
  return [
    element("summary", {}, title),
    element("h3", {}, "How the game ends"),
    list([...endings, ...material]),
    element("h3", {}, "Play"),
    list([...play, ...start]),
    element("h3", {}, "The pieces, as White moves them"),
    element("div", { class: "key" }, ...key),
    ...sheets,
  ];
}
