/** The game on the screen: draws a session, and passes the player's moves to it. */

import { Board } from "../board/board.js";
import { byId, setUsable } from "../dom.js";
import { other } from "../men.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { announce, showStatus, unreachable } from "../panel/status.js";
import { capitalised, describeMove } from "../words.js";
import { gameStatus, recordTag } from "./commentary.js";
import { settleChoice } from "./prompts.js";
import { objectTo } from "./refusals.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Variant } from "../protocol.js" */
/** @import { Objection } from "./refusals.js" */
/** @import { Change, Session } from "./session.js" */

export class Table {
  board = new Board(byId("board", HTMLElement), (from, to) => void this.#attempt(from, to));
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.#lookBack(ply));
  #onPlayAgain;
  /** @type {Session | null} */
  #session = null;
  #levelNote = "";
  /** @type {number | null} The earlier position being looked at. */
  #earlierPly = null;
  /** @type {Objection | null} */
  #objection = null;
  #lastAnnounced = "";
  /** @type {string | undefined} */
  #lastTag;

  /** @param {() => void} onPlayAgain */
  constructor(onPlayAgain) {
    this.#onPlayAgain = onPlayAgain;
  }

  /**
   * @param {Session} session
   * @param {Variant} variant
   */
  seat(session, { name, title, levels }) {
    this.#session = session;
    this.#levelNote = `level ${levels.find(({ name }) => name === session.game.level)?.number}`;
    byId("title", HTMLElement).textContent = title;
    document.title = `${title} · kingrace`;
    this.board.setUp(name, session.game.colour);
    this.#lastAnnounced = "";
    announce(`${title} against ${capitalised(session.game.level)}.`);
    this.update({});
  }

  /** @param {Change} change */
  update({ moved, undone }) {
    this.#earlierPly = null;
    this.#objection = null;
    if (undone) announce("Your move is taken back.");
    if (moved && this.#session) announce(describeMove(this.#session.frame));
    this.#draw();
  }

  /** @param {number} ply */
  #lookBack(ply) {
    this.#earlierPly = ply === this.#session?.game.moves.length ? null : ply;
    this.#objection = null;
    this.#draw();
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async #attempt(from, to) {
    const session = this.#session;
    if (!session?.choices.length || this.#earlierPly !== null) return;
    const choices = session.choices.filter(({ move }) => move.from === from && move.to === to);
    if (choices.length > 0) {
      const choice = await settleChoice(choices);
      // Another tab may have moved while the question was open.
      if (choice && this.#session?.choices.includes(choice)) session.play(choice);
      return;
    }
    this.#objection = objectTo(session.view, { from, to });
    this.#lastAnnounced = "";
    this.#draw();
  }

  #draw() {
    const session = this.#session;
    if (!session) return;
    const { game, view, choices, isOver } = session;
    const ply = this.#earlierPly ?? view.frames.length - 1;
    const frame = view.frames[ply];
    const live = this.#earlierPly === null && !isOver;
    const [hint, alarmed] = [session.hint?.move, this.#objection?.alarmed];
    this.board.show(live ? { frame, mover: game.colour, choices, hint, alarmed } : { frame });

    const players = [
      { colour: other(game.colour), name: capitalised(game.level), note: this.#levelNote },
      { colour: game.colour, name: "You", note: capitalised(game.colour) },
    ];
    showPlayers(byId("players", HTMLElement), players, view.frames.slice(0, ply + 1));
    this.#moves.show(view.frames, ply);
    this.#say({ ...this.#status(session), tag: recordTag(session) });

    setUsable("hint", choices.length > 0 && !session.seeksHint);
    byId("hint", HTMLElement).classList.toggle("waiting", session.seeksHint);
    setUsable("undo", session.undoPly >= 0);
    const state = isOver ? "over" : choices.length > 0 ? "your-move" : "waiting";
    byId("table", HTMLElement).dataset.state = state;
  }

  /**
   * @param {Session} session
   * @returns {Status}
   */
  #status(session) {
    if (this.#objection) return this.#objection;
    if (this.#earlierPly !== null) {
      const detail = describeMove(session.view.frames[this.#earlierPly]);
      const action = { label: "Return", run: () => this.#lookBack(session.game.moves.length) };
      return { headline: "Looking back", detail, action };
    }
    if (session.failure) return unreachable(session.failure.cause, session.failure.retry);
    const action = session.isOver ? { label: "Play again", run: this.#onPlayAgain } : undefined;
    return { ...gameStatus(session), action };
  }

  /** @param {Status} status */
  #say(status) {
    showStatus(status);
    // The last move has been announced already.
    const known = this.#session && status.detail === describeMove(this.#session.frame);
    const spoken = known ? status.headline : `${status.headline}: ${status.detail}`;
    if (spoken !== this.#lastAnnounced) announce(spoken);
    this.#lastAnnounced = spoken;
    if (status.tag !== this.#lastTag) announce(`For your record: ${status.tag}.`);
    this.#lastTag = status.tag;
  }
}
