/** The game in progress, as it is kept in the browser. */

import { other } from "../men.js";
import { Store, isCount } from "./store.js";

/** @import { Colour, Frame, Line, Setup, Variant } from "../protocol.js" */

/** @typedef {{ variant: string, level: string, side: Colour | "alternating" }} Settings */

/**
 * `colour` is the player's. The computer's moves follow from `seed`, which is new in each game.
 * @typedef {Line & Settings & { colour: Colour, seed: number, practice: boolean }} SavedGame
 */

/**
 * @param {Setup} setup
 * @param {(message: string) => void} onTrouble
 * @returns {Store<SavedGame>}
 */
export function gameStore({ variants, offer_id }, onTrouble) {
  /** @param {Record<string, any>} game */
  const isSound = (game) =>
    variants.some(
      ({ name, levels }) => name === game.variant && levels.some(({ name }) => name === game.level),
    ) &&
    ["white", "black"].includes(game.colour) &&
    ["white", "black", "alternating"].includes(game.side) &&
    isCount(game.seed) &&
    typeof game.practice === "boolean" &&
    // The engine judges the position and the moves.
    Array.isArray(game.moves);
  return new Store("game", offer_id, isSound, onTrouble);
}

/**
 * @param {Variant} variant
 * @param {Settings} settings
 * @param {SavedGame | null} previous
 * @returns {SavedGame}
 */
export function freshGame({ name, starts }, { level, side }, previous) {
  const alternate = previous ? other(previous.colour) : "white";
  const colour = side === "alternating" ? alternate : side;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const fen = starts.length > 1 ? starts[seed % starts.length] : null;
  return { variant: name, level, side, colour, seed, fen, moves: [], practice: false };
}

/**
 * Whether a position is one of those that a new game draws from, as in Chess960.
 * @type {(variant: Variant, fen: string) => boolean}
 */
export const isDrawnStart = ({ starts }, fen) => starts.length > 1 && starts.includes(fen);

/**
 * Practice from a position, as its side to move.
 * @param {Variant} variant
 * @param {Settings} settings
 * @param {Frame} position
 * @returns {SavedGame}
 */
export function practiceGame(variant, settings, { fen, turn }) {
  return { ...freshGame(variant, settings, null), fen, colour: turn, practice: true };
}
