/** The game on the screen: draws a session, and passes the player's moves to it. */

import { Board } from "../board/board.js";
import { byId, setUsable } from "../dom.js";
import { kingSquare, other } from "../men.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { announce, showStatus, unreachable } from "../panel/status.js";
import { capitalised, describeMove } from "../words.js";
import { gameStatus, refusalStatus } from "./commentary.js";
import { settleChoice } from "./prompts.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Refusal, Variant } from "../protocol.js" */
/** @import { Session } from "./session.js" */

export class Table {
  board = new Board(byId("board", HTMLElement), (from, to) => void this.#attempt(from, to));
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.#lookBack(ply));
  #onPlayAgain;
  /** @type {Session | null} */
  #session = null;
  #levelNote = "";
  /** @type {number | null} The earlier position being looked at. */
  #earlierPly = null;
  /** @type {Refusal | null} */
  #refusal = null;
  #lastAnnounced = "";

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
    this.update({});
  }

  /** @param {{ moved?: boolean }} change */
  update({ moved }) {
    this.#earlierPly = null;
    this.#refusal = null;
    if (moved && this.#session) announce(describeMove(this.#session.frame));
    this.#draw();
  }

  /** @param {number} ply */
  #lookBack(ply) {
    this.#earlierPly = ply === this.#session?.game.moves.length ? null : ply;
    this.#refusal = null;
    this.#draw();
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async #attempt(from, to) {
    const session = this.#session;
    if (!session?.choices.length) return;
    const joins = (/** @type {{ from: string, to: string }} */ path) =>
      path.from === from && path.to === to;
    const choices = session.choices.filter(({ move }) => joins(move));
    if (choices.length > 0) {
      const choice = await settleChoice(choices);
      // Another tab may have moved while the question was open.
      if (choice && this.#session?.choices.includes(choice)) session.play(choice);
      return;
    }
    this.#refusal = session.view.refusals.find(joins) ?? null;
    this.#lastAnnounced = "";
    if (!this.#refusal) announce(`The piece on ${from} cannot go to ${to}.`);
    this.#draw();
  }

  #draw() {
    const session = this.#session;
    if (!session) return;
    const { game, view, choices, hint, isOver } = session;
    const ply = this.#earlierPly ?? view.frames.length - 1;
    const frame = view.frames[ply];
    const live = this.#earlierPly === null && !isOver;
    const endangered = this.#refusal?.reason === "gives-check" ? other(game.colour) : game.colour;
    const alarmed = this.#refusal ? kingSquare(frame, endangered) : undefined;
    this.board.show(live ? { frame, mover: game.colour, choices, hint, alarmed } : { frame });

    const players = [
      { colour: other(game.colour), name: capitalised(game.level), note: this.#levelNote },
      { colour: game.colour, name: "You", note: capitalised(game.colour) },
    ];
    showPlayers(byId("players", HTMLElement), players, view.frames.slice(0, ply + 1));
    this.#moves.show(view.frames, ply);
    this.#say({ ...this.#status(session), tag: game.practice ? "Practice" : undefined });

    setUsable("hint", choices.length > 0);
    setUsable("undo", session.undoPly >= 0);
    const state = isOver ? "over" : choices.length > 0 ? "your-move" : "waiting";
    byId("table", HTMLElement).dataset.state = state;
  }

  /**
   * @param {Session} session
   * @returns {Status}
   */
  #status(session) {
    if (session.failure) return unreachable(session.failure, () => void session.resume());
    if (this.#refusal) return refusalStatus(this.#refusal);
    if (this.#earlierPly !== null) {
      const detail = describeMove(session.view.frames[this.#earlierPly]);
      const action = { label: "Return", run: () => this.#lookBack(session.game.moves.length) };
      return { headline: "Looking back", detail, action };
    }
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
  }
}
