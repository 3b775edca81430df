/** The player's wins, draws and losses against each level. */

import { Store, isCount, isObject } from "./store.js";

/** @import { Outcome, Setup } from "../protocol.js" */
/** @import { SavedGame } from "./saved-game.js" */

/** @typedef {{ wins: number, draws: number, losses: number }} Tally */

/**
 * @typedef {object} SavedRecord
 * @property {Record<string, Tally>} tallies By "variant/level".
 * @property {number | null} last_seed Of the game counted last, which a reload must not count again.
 */

/** @param {Record<string, any>} record */
const isSound = ({ tallies }) =>
  isObject(tallies) &&
  Object.values(tallies).every((tally) =>
    [tally?.wins, tally?.draws, tally?.losses].every(isCount),
  );

export class PlayerRecord {
  /** @type {Store<SavedRecord>} */
  #store;

  /**
   * @param {Setup} setup
   * @param {(message: string) => void} onTrouble
   */
  constructor({ offer_id }, onTrouble) {
    this.#store = new Store("record", offer_id, isSound, onTrouble);
    this.#store.load();
  }

  /**
   * @param {string} variant
   * @param {string} level
   * @returns {Tally}
   */
  against(variant, level) {
    return this.#store.load()?.tallies[`${variant}/${level}`] ?? { wins: 0, draws: 0, losses: 0 };
  }

  /**
   * Counts a finished game, once, unless it is practice.
   * @param {SavedGame} game
   * @param {Outcome} outcome
   */
  count(game, outcome) {
    const isCounted = this.#store.load()?.last_seed === game.seed;
    if (!game.practice && !isCounted) this.#add(game, outcome, 1);
  }

  /**
   * Takes a game out again, if it is the one counted last.
   * @param {SavedGame} game
   * @param {Outcome} outcome The one that was counted.
   */
  withdraw(game, outcome) {
    if (this.#store.load()?.last_seed === game.seed) this.#add(game, outcome, -1);
  }

  /**
   * @param {SavedGame} game
   * @param {Outcome} outcome
   * @param {1 | -1} games
   */
  #add({ variant, level, colour, seed }, { winner }, games) {
    const tally = this.against(variant, level);
    const column = winner === null ? "draws" : winner === colour ? "wins" : "losses";
    tally[column] = Math.max(0, tally[column] + games);
    const tallies = { ...this.#store.load()?.tallies, [`${variant}/${level}`]: tally };
    this.#store.save({ tallies, last_seed: games > 0 ? seed : null });
  }
}
