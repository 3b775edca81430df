/** One game after another: starting them, saving them and counting their results. */

import { tell } from "../dialogs.js";
import { proclaim, unreachable } from "../panel/status.js";
import { Refused, askView } from "../protocol.js";
import { capitalised } from "../words.js";
import { NewGameDialog } from "./new-game.js";
import { confirmReplacement } from "./prompts.js";
import { PlayerRecord } from "./record.js";
import { freshGame, gameStore, isDrawnStart, practiceGame } from "./saved-game.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

/** @import { Setup, View } from "../protocol.js" */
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

  /** @param {Setup} setup */
  constructor(setup) {
    const { variants } = setup;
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
   * @param {() => Promise<void>} work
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
      this.#seat(game, await askView(game));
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
    if (settings) this.#start(settings);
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
    if (!settings || (this.session?.isInProgress && !(await confirmReplacement()))) return;
    this.#begin(practiceGame(this.variantOf(view), settings, position), view);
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
    void this.attempt(async () => this.#begin(game, await askView(game)));
  }

  /**
   * @param {SavedGame} game
   * @param {View} view
   */
  #begin(game, view) {
    this.#store.save(game);
    this.#seat(game, view);
    this.#table.board.focus();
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
      this.#table.update(change);
    });
    this.session?.abandon();
    this.session = session;
    this.#settings = game;
    this.#table.seat(session);
    if (session.choices.length === 0) void session.resume();
  }
}
