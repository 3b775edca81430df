/** The game on the screen: draws a session, and passes the player's moves to it. */

import { Board } from "../board/board.js";
import { choicesBetween } from "../board/marks.js";
import { byId, setUsable } from "../dom.js";
import { isInHand, other } from "../men.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { announce, showStatus, unreachable } from "../panel/status.js";
import { capitalised, describeMove, levelTitle } from "../words.js";
import { gameStatus, recordTag, waitingStatus } from "./commentary.js";
import { settleChoice } from "./prompts.js";
import { noteOnDecoy, objectTo } from "./refusals.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Frame } from "../protocol.js" */
/** @import { Objection, Path } from "./refusals.js" */
/** @import { Change, Session } from "./session.js" */

export class Table {
  board = new Board(byId("board", HTMLElement), {
    attempt: (from, to) => void this.#attempt({ from, to }),
    pickUp: (origin, before) => this.#pickUp(origin, before),
  });
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.#lookBack(ply));
  #onPlayAgain;
  /** @type {Session | null} */
  #session = null;
  #levelNote = "";
  /** @type {number | null} The earlier position being looked at. */
  #earlierPly = null;
  /** The computer has moved since the player began to look back. */
  #missedReply = false;
  /** @type {Objection | null} */
  #objection = null;
  /** @type {Path | null} A move that was made before the legal ones were known. */
  #heldMove = null;
  /** @type {Status | null} What is on its way to replace the game, which takes no move meanwhile. */
  #errand = null;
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
    this.#earlierPly = this.#heldMove = this.#errand = null;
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
  update({ moved, undone, seeksHint }) {
    if (undone || seeksHint) this.#earlierPly = null;
    if (undone) this.#heldMove = null;
    this.#missedReply = this.#earlierPly !== null && (this.#missedReply || Boolean(moved));
    this.#objection = null;
    if (moved && this.#session) announce(this.#describe(this.#session.frame));
    const held = this.#session?.choices.length ? this.#heldMove : null;
    if (held) this.#heldMove = null;
    this.#draw();
    if (held) void this.#attempt(held);
  }

  /**
   * Shows a waiting sign, and takes no move, until some work ends or seats another game.
   * @template T
   * @param {string} headline
   * @param {() => Promise<T>} work
   */
  async waitFor(headline, work) {
    const errand = (this.#errand = waitingStatus(headline));
    this.#draw();
    try {
      return await work();
    } finally {
      if (this.#errand === errand) {
        this.#errand = null;
        this.#draw();
      }
    }
  }

  /** @param {Frame} frame */
  #describe(frame) {
    return describeMove(frame, this.#session?.variant.equipment.pictures);
  }

  /** @param {number} ply */
  #lookBack(ply) {
    this.#earlierPly = ply === this.#session?.game.moves.length ? null : ply;
    this.#missedReply &&= this.#earlierPly !== null;
    this.#objection = this.#heldMove = null;
    this.#draw();
  }

  /**
   * @param {string} origin
   * @param {string | null} before
   */
  #pickUp(origin, before) {
    const session = this.#session;
    const note = session && before ? noteOnDecoy(session, { from: before, to: origin }) : null;
    if (!note && !this.#objection) return;
    this.#objection = note;
    this.#draw();
  }

  /** @param {Path} path */
  async #attempt(path) {
    const [session, { from, to }] = [this.#session, path];
    if (!session || this.#errand || this.#earlierPly !== null) return;
    if (session.awaitsChoices && from !== to) {
      this.#heldMove = path;
      return session.failure ? session.resume() : this.#draw();
    }
    // The second half of a double click lands on the piece that the refused move would have taken.
    if (session.choices.length === 0 || (from === to && to === this.#objection?.to)) return;
    const choices = choicesBetween(session.choices, from, to);
    if (choices.length > 0) {
      const choice = await settleChoice(choices, session.variant);
      // Another tab may have moved while the question was open.
      if (choice && this.#session?.choices.includes(choice)) session.play(choice);
      return;
    }
    this.#objection = objectTo(session, path);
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

    const isFree = this.#errand === null;
    const live = isFree && this.#earlierPly === null && !isOver;
    const [hint, alarmed] = [session.hint?.move, this.#objection?.alarmed];
    this.board.show(live ? { frame, mover: game.colour, choices, hint, alarmed } : { frame });
    this.#moves.show(view.frames, ply);
    this.#say({ ...this.#status(session), tag: recordTag(session) });

    setUsable("hint", isFree && choices.length > 0 && !session.seeksHint);
    byId("hint", HTMLElement).classList.toggle("waiting", session.seeksHint);
    setUsable("undo", isFree && session.undoPly >= 0);
    byId("undo", HTMLElement).classList.toggle("waiting", session.isUndoing && !session.failure);
    const state = isOver ? "over" : choices.length > 0 ? "your-move" : "waiting";
    byId("table", HTMLElement).dataset.state = isFree ? state : "loading";
  }

  /**
   * @param {Session} session
   * @returns {Status}
   */
  #status(session) {
    const { game, view, isOver, failure } = session;
    const urgent = this.#errand ?? this.#objection;
    if (urgent) return urgent;
    if (failure) {
      const trouble = unreachable(failure.cause, failure.retry);
      const detail = `${trouble.headline}. Is it still running?`;
      return isOver ? { ...gameStatus(session), detail, action: trouble.action } : trouble;
    }
    if (this.#earlierPly !== null) {
      const news = isOver ? "the game is over" : `${levelTitle(game.level)} has moved`;
      const headline = this.#missedReply ? `Looking back: ${news}` : "Looking back";
      const action = { label: "Return", run: () => this.#lookBack(game.moves.length) };
      return { headline, detail: this.#describe(view.frames[this.#earlierPly]), action };
    }
    if (this.#heldMove) {
      const { from, to } = this.#heldMove;
      return waitingStatus(isInHand(from) ? `Dropping on ${to}…` : `Playing ${from} to ${to}…`);
    }
    const action = isOver ? { label: "Play again", run: this.#onPlayAgain } : undefined;
    return { isWaiting: session.awaitsChoices, ...gameStatus(session), action };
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
