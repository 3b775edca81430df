/** The game on the screen: draws a session, and passes the player's moves to it. */

import { Board } from "../board/board.js";
import { choicesBetween } from "../board/marks.js";
import { byId, setUsable } from "../dom.js";
import { other } from "../men.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { announce, showStatus, unreachable } from "../panel/status.js";
import { capitalised, describeMove, levelTitle } from "../words.js";
import { gameStatus, recordTag } from "./commentary.js";
import { settleChoice } from "./prompts.js";
import { objectTo } from "./refusals.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Frame } from "../protocol.js" */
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

  /** @param {Session} session */
  seat(session) {
    const { title, built_in, equipment, levels } = session.variant;
    const number = levels.find(({ name }) => name === session.game.level)?.number;
    this.#session = session;
    // A ladder's level has no name but its number.
    this.#levelNote = session.game.level === `level_${number}` ? "" : `level ${number}`;
    byId("title", HTMLElement).textContent = title;
    document.title = `${title} · kingrace`;
    this.board.setUp(built_in, session.game.colour, equipment);
    this.#lastAnnounced = "";
    announce(`${title} against ${levelTitle(session.game.level)}.`);
    this.update({});
  }

  /** @param {Change} change */
  update({ moved, undone }) {
    this.#earlierPly = null;
    this.#objection = null;
    if (undone) announce("Your move is taken back.");
    if (moved && this.#session) announce(this.#describe(this.#session.frame));
    this.#draw();
  }

  /** @param {Frame} frame */
  #describe(frame) {
    return describeMove(frame, this.#session?.variant.equipment.pictures);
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
    const choices = choicesBetween(session.choices, from, to);
    if (choices.length > 0) {
      const choice = await settleChoice(choices, session.variant);
      // Another tab may have moved while the question was open.
      if (choice && this.#session?.choices.includes(choice)) session.play(choice);
      return;
    }
    this.#objection = objectTo(session, { from, to });
    this.#lastAnnounced = "";
    this.#draw();
  }

  #draw() {
    const session = this.#session;
    if (!session) return;
    const { variant, game, view, choices, isOver } = session;
    const ply = this.#earlierPly ?? view.frames.length - 1;
    const frame = view.frames[ply];
    const players = [
      { colour: other(game.colour), name: levelTitle(game.level), note: this.#levelNote },
      { colour: game.colour, name: "You", note: capitalised(game.colour), isYou: true },
    ];
    const { pictures } = variant.equipment;
    showPlayers(byId("players", HTMLElement), players, view.frames.slice(0, ply + 1), pictures);

    const live = this.#earlierPly === null && !isOver;
    const [hint, alarmed] = [session.hint?.move, this.#objection?.alarmed];
    this.board.show(live ? { frame, mover: game.colour, choices, hint, alarmed } : { frame });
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
      const detail = this.#describe(session.view.frames[this.#earlierPly]);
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
    const known = this.#session && status.detail === this.#describe(this.#session.frame);
    const spoken = known ? status.headline : `${status.headline}: ${status.detail}`;
    if (spoken !== this.#lastAnnounced) announce(spoken);
    this.#lastAnnounced = spoken;
    if (status.tag !== this.#lastTag) announce(`For your record: ${status.tag}.`);
    this.#lastTag = status.tag;
  }
}
