/** One game after another: starting them, saving them and counting their results. */

import { tell } from "../dialogs.js";
import { Refused, askView } from "../protocol.js";
import { NewGameDialog } from "./new-game.js";
import { PlayerRecord } from "./record.js";
import { freshGame, gameStore } from "./saved-game.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

/** @import { Variant, View } from "../protocol.js" */
/** @import { SavedGame, Settings } from "./saved-game.js" */

/** @param {string} message */
const reportStorage = (message) => void tell("About your saved games", message);

export class Club {
  record = new PlayerRecord(reportStorage);
  /** @type {Session | null} */
  session = null;
  #variants;
  #store;
  #dialog;
  #table;

  /**
   * @param {Variant[]} variants
   * @param {(work: () => Promise<void>) => void} attempt Runs work that needs the engine.
   */
  constructor(variants, attempt) {
    this.#variants = variants;
    this.#store = gameStore(variants, reportStorage);
    this.#dialog = new NewGameDialog(variants, this.record);
    this.#table = new Table(() => attempt(() => this.#start(this.#settings)));
    // Every tab shows the one saved game, so that none overwrites another's moves.
    window.addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#store.key && newValue !== null) attempt(() => this.restore());
    });
  }

  /** Goes on with the saved game, or sets up a first one, which is saved from its first move. */
  async restore() {
    const saved = this.#store.load();
    const game = saved ?? freshGame(this.#settings, null);
    try {
      this.#seat(game, await askView(game));
    } catch (error) {
      if (!(saved && error instanceof Refused)) throw error;
      this.#store.setAside();
      await this.restore();
    }
  }

  async offerNewGame() {
    const settings = await this.#dialog.ask(this.#settings, { note: this.#warning });
    if (settings) await this.#start(settings);
  }

  /**
   * Offers practice from a position, as its side to move.
   * @param {string} variant
   * @param {string} fen
   */
  async offerPosition(variant, fen) {
    const view = await askView({ variant, fen, moves: [] });
    const note = `Practice from a set position. ${this.#warning}`;
    const settings = await this.#dialog.ask(
      { ...this.#settings, variant },
      { note, levelOnly: true },
    );
    if (!settings) return;
    const [start] = view.frames;
    const game = { ...freshGame(settings, null), fen: start.fen, colour: start.turn };
    this.#begin({ ...game, practice: true }, view);
  }

  /** @returns {Settings} */
  get #settings() {
    const [{ name, levels }] = this.#variants;
    return this.session?.game ?? { variant: name, level: levels[0].name, side: "alternating" };
  }

  get #warning() {
    const inProgress = this.session && !this.session.isOver && this.session.undoPly >= 0;
    return inProgress ? "This replaces the game in progress." : "";
  }

  /** @param {Settings} settings */
  async #start(settings) {
    const game = freshGame(settings, this.#store.load());
    this.#begin(game, await askView(game));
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
    const session = new Session(game, view, (change) => {
      if (change.save) this.#store.save(game);
      if (change.moved && session.frame.outcome) this.record.count(game, session.frame.outcome);
      this.#table.update(change);
    });
    this.session?.abandon();
    this.session = session;
    const variant = this.#variants.find(({ name }) => name === game.variant);
    this.#table.seat(session, variant ?? this.#variants[0]);
    if (session.choices.length === 0) void session.resume();
  }
}
