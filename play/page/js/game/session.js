/** One game against a level: whose turn it is, and the computer's replies. It draws nothing. */

import { askMove, askView } from "../protocol.js";

/** @import { Choice, Outcome, Variant, View } from "../protocol.js" */
/** @import { SavedGame } from "./saved-game.js" */

/**
 * @typedef {object} Change
 * @property {boolean} [save] The saved game is out of date.
 * @property {boolean} [moved]
 * @property {boolean} [undone]
 * @property {boolean} [seeksHint]
 */

/** A reply that came sooner would land while the player's own piece is still sliding. */
const REPLY_MILLISECONDS = 450;
/** Long enough to read that the computer has one last reply. */
const LAST_REPLY_MILLISECONDS = 1800;

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Session {
  variant;
  game;
  view;
  /** @type {Choice | null} */
  hint = null;
  seeksHint = false;
  /** The legal moves after an Undo are not known yet. */
  isUndoing = false;
  /** @type {Outcome | null} The counted result that Undo has just taken back. */
  withdrawn = null;
  /** @type {{ cause: unknown, retry: () => void } | null} It stands until the next request. */
  failure = null;
  #onChange;
  /** Counts changes of the position, so that an answer about an earlier one is dropped. */
  #revision = 0;

  /**
   * @param {Variant} variant
   * @param {SavedGame} game
   * @param {View} view
   * @param {(change: Change) => void} onChange
   */
  constructor(variant, game, view, onChange) {
    this.variant = variant;
    this.game = game;
    this.view = view;
    this.#onChange = onChange;
  }

  get frame() {
    return this.view.frames[this.view.frames.length - 1];
  }

  /** The strongest. */
  get hintLevel() {
    return this.variant.levels[this.variant.levels.length - 1].name;
  }

  get isOver() {
    return this.frame.outcome !== null || this.view.cut_off;
  }

  /** The player's legal moves: none while the computer thinks. */
  get choices() {
    return this.frame.turn === this.game.colour ? this.view.choices : [];
  }

  /** Whether it is the player's turn, but the engine has yet to list the legal moves. */
  get awaitsChoices() {
    return !this.isOver && this.frame.turn === this.game.colour && this.choices.length === 0;
  }

  /** Whether the record has the game's result, or would get it. */
  get counts() {
    return !this.game.practice && !this.view.cut_off;
  }

  /** The number of moves that Undo would leave, or -1 if the player has made none. */
  get undoPly() {
    return this.view.frames.slice(0, -1).findLastIndex(({ turn }) => turn === this.game.colour);
  }

  /** Whether the player has a game to lose by starting another. */
  get isInProgress() {
    return !this.isOver && this.undoPly >= 0;
  }

  /** @param {Choice} choice */
  play(choice) {
    this.game.moves.push(choice.move.uci);
    this.#goTo([...this.view.frames, choice]);
    this.#onChange({ save: true, moved: true });
    void this.resume();
  }

  undo() {
    const ply = this.undoPly;
    if (ply < 0) return;
    const counted = this.game.practice ? null : this.frame.outcome;
    this.game.practice = true;
    this.game.moves.length = ply;
    this.#goTo(this.view.frames.slice(0, ply + 1));
    this.withdrawn = counted;
    this.isUndoing = true;
    this.#onChange({ save: true, undone: true });
    void this.resume();
  }

  async askHint() {
    this.failure = null;
    this.seeksHint = true;
    this.#onChange({ seeksHint: true });
    /** @param {Choice} choice */
    const use = (choice) => {
      this.game.practice = true;
      this.seeksHint = false;
      this.hint = choice;
      this.#onChange({ save: true });
    };
    await this.#await(this.#choiceOf(this.hintLevel), use, () => void this.askHint());
  }

  /**
   * @param {unknown} cause
   * @param {() => void} retry
   */
  fail(cause, retry) {
    this.failure = { cause, retry };
    this.seeksHint = false;
    this.#onChange({});
  }

  /** Learns the legal moves, and lets the computer move if it is its turn. */
  async resume() {
    this.failure = null;
    this.#onChange({});
    if (this.isOver) return;
    await this.#await(askView(this.game), (view) => {
      this.view = view;
      this.isUndoing = false;
      this.#onChange({});
      if (!this.isOver && this.frame.turn !== this.game.colour) void this.#reply();
    });
  }

  /** Drops every answer still to come. */
  abandon() {
    this.#revision += 1;
  }

  async #reply() {
    const wait = pause(this.frame.last_reply ? LAST_REPLY_MILLISECONDS : REPLY_MILLISECONDS);
    const reply = Promise.all([this.#choiceOf(this.game.level), wait]);
    await this.#await(reply, ([choice]) => this.play(choice));
  }

  /** @param {string} level */
  async #choiceOf(level) {
    const { choices } = this.view;
    const { uci } = await askMove(this.game, level, this.game.seed);
    const choice = choices.find(({ move }) => move.uci === uci);
    if (!choice) throw new Error(`${uci} is not among the legal moves`);
    return choice;
  }

  /** @param {View["frames"]} frames */
  #goTo(frames) {
    this.#revision += 1;
    this.hint = this.withdrawn = this.failure = null;
    this.seeksHint = this.isUndoing = false;
    this.view = { ...this.view, frames, choices: [], refusals: [], cut_off: false };
  }

  /**
   * @template T
   * @param {Promise<T>} request
   * @param {(answer: T) => void} use Runs if the position is still the same.
   * @param {() => void} [retry]
   */
  async #await(request, use, retry = () => void this.resume()) {
    const revision = this.#revision;
    const [settled] = await Promise.allSettled([request]);
    if (revision !== this.#revision) return;
    if (settled.status === "fulfilled") use(settled.value);
    else this.fail(settled.reason, retry);
  }
}
