/** Decides how each square looks, and what a screen reader calls it. */

import { colourOf, gestureOf, kingSquare, nameOf, other, pieceOn } from "../men.js";
import { capitalised, losesByRepetition } from "../words.js";

/** @import { Choice, Colour, Frame, Move, Pictures } from "../protocol.js" */
/** @import { Marks } from "./squares.js" */

/**
 * @typedef {object} Scene All that the board shows.
 * @property {Frame} frame
 * @property {Colour | null} [mover] The side whose pieces can be picked up.
 * @property {Choice[]} [choices]
 * @property {Move | null} [hint]
 * @property {string} [alarmed] The square of a king that a refused move would have left attacked.
 */

/** @typedef {{ selected: string | null, hovered: string | null }} Grip The piece picked up. */

const ARRIVALS = ["goal", "invasion", "invasion-survived"];

/** @type {(choices: Choice[], from: string, to: string) => Choice[]} */
export const choicesBetween = (choices, from, to) =>
  choices.filter(({ move }) => gestureOf(move).from === from && gestureOf(move).to === to);

/** @type {(choice: Choice) => string[]} */
function badgesOf(choice) {
  return ["escort", "decoy"].includes(choice.move.kind) ? [choice.move.kind] : [];
}

/** @type {(frame: Frame) => (string | undefined)[]} */
function kingsAtHome(frame) {
  const { winner, termination } = frame.outcome ?? { winner: null, termination: "" };
  if (termination === "both-goal") return [kingSquare(frame, "white"), kingSquare(frame, "black")];
  if (winner && ARRIVALS.includes(termination)) return [kingSquare(frame, winner)];
  return frame.last_reply ? [kingSquare(frame, other(frame.turn))] : [];
}

/**
 * @param {string} square
 * @param {Scene} scene
 * @param {Grip} grip
 * @param {{ builtIn: string | null, pictures: Pictures }} look
 * @returns {Marks}
 */
export function marksOf(square, scene, { selected, hovered }, { builtIn, pictures }) {
  const { frame, mover, choices = [], hint, alarmed } = scene;
  const letter = pieceOn(frame, square);
  const last = frame.move;
  const target = selected ? choicesBetween(choices, selected, square)[0] : undefined;
  const losing = Boolean(target && losesByRepetition(target));
  // Until it is picked up, a king wears the badges of its special moves.
  const waiting = selected ? [] : choices.filter(({ move }) => move.from === square);
  const special = [...new Set((target ? [target] : waiting).flatMap(badgesOf))];

  const flags = {
    last: [last?.from, last?.to, last?.companion?.from, last?.companion?.to].includes(square),
    exploded: last?.exploded.some((piece) => piece.square === square),
    occupied: letter,
    movable: letter && colourOf(letter) === mover,
    selected: square === selected,
    hovered: square === hovered,
    hinted: hint?.kind === "drop" && hint.to === square,
    // The goal of a rules file need not be a king's.
    home: builtIn && kingsAtHome(frame).includes(square),
    alarmed: square === alarmed,
    target,
    escort: target?.move.kind === "escort",
    decoy: target?.move.kind === "decoy",
    losing,
  };
  const spoken = [
    square,
    letter ? `${colourOf(letter)} ${nameOf(letter, pictures)}` : "empty",
    ...(target ? ["legal move"] : []),
    ...(target?.move.kind === "castle" ? ["castling"] : []),
    ...special.map((kind) => (target ? capitalised(kind) : `can ${capitalised(kind)}`)),
    ...(losing ? ["loses by repetition"] : []),
  ];
  return {
    classes: Object.entries(flags).flatMap(([name, set]) => (set ? [name] : [])),
    label: spoken.join(", "),
    badges: losing ? ["losing"] : special,
  };
}
