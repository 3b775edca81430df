/** One game after another: starting them, saving them and counting their results. */

import { tell } from "../dialogs.js";
import { proclaim, unreachable } from "../panel/status.js";
import { Refused, askView } from "../protocol.js";
import { capitalised } from "../words.js";
import { NewGameDialog } from "./new-game.js";
import { confirmPractice, confirmReplacement, confirmWithdrawal } from "./prompts.js";
import { PlayerRecord } from "./record.js";
import { freshGame, gameStore, isDrawnStart, practiceGame } from "./saved-game.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

/** @import { Line, Setup, View } from "../protocol.js" */
/** @import { SavedGame, Settings } from "./saved-game.js" */

/** @param {string} message */
const reportStorage = (message) => void tell("About your saved games", message);

export class Club {
  record;
  /** @type {Session | null} */
  session = null;
  variants;
  #store;
  #dialog;
  #table = new Table(() => this.#playAgain());
  /** @type {Settings} Those chosen last, even if their game could not be started. */
  #settings;
  #onPlay;
  /** Counts the games asked for, so that a slow answer cannot replace a later one. */
  #requests = 0;

  /**
   * @param {Setup} setup
   * @param {() => void} onPlay Runs when the player moves, or begins a game.
   */
  constructor(setup, onPlay) {
    const { variants } = setup;
    this.#onPlay = onPlay;
    this.variants = variants;
    this.record = new PlayerRecord(setup, reportStorage);
    this.#store = gameStore(setup, reportStorage);
    this.#dialog = new NewGameDialog(variants, this.record);
    const [{ name, levels }] = variants;
    this.#settings = { variant: name, level: levels[0].name, side: "alternating" };
    // Every tab shows the one saved game, so that none overwrites another's moves.
    const catchUp = () => void this.attempt(() => this.restore());
    window.addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#store.key && newValue !== null) catchUp();
    });
    // A page that Back brings out of the browser's cache has missed those events.
    window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  /** @param {{ variant: string }} named A game, its settings or its view. */
  variantOf({ variant }) {
    return this.variants.find(({ name }) => name === variant) ?? this.variants[0];
  }

  /**
   * Runs work that needs the engine. A failure offers the same work again, and a success ends
   * whatever failure is shown.
   * @param {() => Promise<unknown>} work
   */
  async attempt(work) {
    const retry = () => void this.attempt(work);
    try {
      await work();
    } catch (error) {
      if (error instanceof Refused) {
        void tell("That cannot be played", `${capitalised(error.message)}.`);
      } else {
        return this.session ? this.session.fail(error, retry) : proclaim(unreachable(error, retry));
      }
    }
    if (this.session?.failure) void this.session.resume();
  }

  /** Goes on with the saved game, or sets up a first one, which is saved from its first move. */
  async restore() {
    const saved = this.#store.load();
    const game = saved ?? freshGame(this.variantOf(this.#settings), this.#settings, null);
    try {
      await this.#load("Setting up the board…", game, (view) => this.#seat(game, view));
    } catch (error) {
      if (!(saved && error instanceof Refused)) throw error;
      this.#store.setAside();
      await this.restore();
    }
  }

  /** @param {string} [variant] The one that the dialog opens at. */
  async offerNewGame(variant = this.#settings.variant) {
    const settings = await this.#dialog.ask(
      { ...this.#settings, variant },
      { note: this.#warning },
    );
    if (settings && (await this.#mayReplace())) this.#start(settings);
  }

  /** Asks first if the game counts, since it would count no longer. */
  async undo() {
    const { session } = this;
    if (!session) return;
    const confirm = session.isOver ? confirmWithdrawal : () => confirmPractice("Undo");
    if (session.counts && !(await confirm())) return;
    if (session === this.session) session.undo();
  }

  /** Asks first if the game counts and the player has moved in it. */
  async hint() {
    const { session } = this;
    if (!session) return;
    if (session.counts && session.isInProgress && !(await confirmPractice("Hint"))) return;
    if (session === this.session) await session.askHint();
  }

  /**
   * What a link leads to. The game on the table waits meanwhile.
   * @param {Line} line
   */
  preview(line) {
    return this.#table.waitFor("Opening the link…", () => askView(line));
  }

  /**
   * Goes to a variant, and asks first if that would replace a game with the player's moves in it.
   * @param {string} variant
   */
  async turnTo(variant) {
    if (this.session?.game.variant === variant) return;
    if (this.session && this.session.undoPly >= 0) await this.offerNewGame(variant);
    else this.#start({ ...this.#settings, variant });
  }

  /** @param {View} view Of a position to practise from. */
  async offerPosition(view) {
    const [position] = view.frames;
    const settings = await this.#dialog.ask(
      { ...this.#settings, variant: view.variant },
      { note: this.#warning, position },
    );
    if (!settings || !(await this.#mayReplace())) return;
    this.#begin(practiceGame(this.variantOf(view), settings, position), view);
  }

  async #mayReplace() {
    return !this.session?.isInProgress || confirmReplacement();
  }

  get #warning() {
    return this.session?.isInProgress ? "This replaces the game in progress." : "";
  }

  /** Practice from a set position begins there again. */
  #playAgain() {
    if (!this.session) return;
    const { variant, game, view } = this.session;
    const [position] = view.frames;
    const isSet = game.fen !== null && game.practice && !isDrawnStart(variant, game.fen);
    if (isSet && !position.outcome) this.#startGame(practiceGame(variant, game, position));
    else this.#start(game);
  }

  /** @param {Settings} settings */
  #start(settings) {
    this.#settings = settings;
    this.#startGame(freshGame(this.variantOf(settings), settings, this.#store.load()));
  }

  /** @param {SavedGame} game */
  #startGame(game) {
    const begin = (/** @type {View} */ view) => this.#begin(game, view);
    void this.attempt(() => this.#load("Starting the game…", game, begin));
  }

  /**
   * @param {string} headline Shown until the engine answers.
   * @param {SavedGame} game
   * @param {(view: View) => void} use Runs unless another game has been asked for or seated since.
   */
  #load(headline, game, use) {
    const request = (this.#requests += 1);
    return this.#table.waitFor(headline, async () => {
      const view = await askView(game);
      if (request === this.#requests) use(view);
    });
  }

  /**
   * @param {SavedGame} game
   * @param {View} view
   */
  #begin(game, view) {
    this.#store.save(game);
    this.#seat(game, view);
    this.#table.board.focus();
    this.#onPlay();
  }

  /**
   * @param {SavedGame} game
   * @param {View} view
   */
  #seat(game, view) {
    const session = new Session(this.variantOf(game), game, view, (change) => {
      if (change.save) this.#store.save(game);
      if (change.moved && session.frame.outcome) this.record.count(game, session.frame.outcome);
      if (change.undone && session.withdrawn) this.record.withdraw(game, session.withdrawn);
      if (change.moved && session.frame.turn !== game.colour) this.#onPlay();
      this.#table.update(change);
    });
    this.#requests += 1;
    this.session?.abandon();
    this.session = session;
    this.#settings = game;
    this.#table.seat(session);
    if (session.choices.length === 0) void session.resume();
  }
}
