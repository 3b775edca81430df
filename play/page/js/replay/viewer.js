/** Steps through one recorded game. */

import { Board } from "../board/board.js";
import { byId, setUsable } from "../dom.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { announce, showStatus } from "../panel/status.js";
import { capitalised, describeMove, explainLastReply, explainOutcome } from "../words.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Colour, Replay } from "../protocol.js" */

/** @type {Colour[]} */
const TOP_DOWN = ["black", "white"];

/** @type {Record<string, Colour>} */
const WINNERS = { "1-0": "white", "0-1": "black" };

/**
 * @param {Replay} replay
 * @param {number} ply
 * @returns {Status}
 */
function statusAt({ row, frames, problem }, ply) {
  const frame = frames[ply];
  const tag = `${row.result} ${row.termination}`;
  if (ply < frames.length - 1) {
    if (frame.last_reply) return { ...explainLastReply(row.variant, frame), tone: "warning", tag };
    return { headline: `Ply ${ply} of ${row.plies}`, detail: describeMove(frame), tag };
  }
  if (problem) {
    return { headline: "The replay stops here", detail: `${capitalised(problem)}.`, tone: "bad" };
  }
  const winner = WINNERS[row.result] ?? null;
  const undecided = row.result === "*" ? "Unfinished" : "Draw";
  const headline = winner ? `${capitalised(winner)} wins` : undecided;
  const detail = explainOutcome({ winner, termination: row.termination }, frames);
  return { headline, detail, tone: "good", tag };
}

export class Viewer {
  #board = new Board(byId("board", HTMLElement));
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.goTo(ply));
  #playable;
  /** @type {Replay | null} */
  #replay = null;
  ply = 0;

  /** @param {string[]} playable The variants that have levels to play against. */
  constructor(playable) {
    this.#playable = playable;
  }

  /** @param {Replay} replay */
  open(replay) {
    this.#replay = replay;
    byId("title", HTMLElement).textContent = `Game ${replay.row.number}`;
    this.#board.setUp(replay.row.variant, "white");
    this.goTo(0);
  }

  /** @param {number} wanted Kept within the game. */
  goTo(wanted) {
    if (!this.#replay) return;
    const { row, frames } = this.#replay;
    const ply = (this.ply = Math.max(0, Math.min(frames.length - 1, wanted)));
    const frame = frames[ply];
    this.#board.show({ frame });
    const players = TOP_DOWN.map((colour) => ({ colour, name: row[colour], note: "" }));
    showPlayers(byId("players", HTMLElement), players, frames.slice(0, ply + 1));
    this.#moves.show(frames, ply);
    const status = statusAt(this.#replay, ply);
    showStatus(status);
    announce(`${status.headline}: ${status.detail}`);

    for (const id of ["first", "back"]) setUsable(id, ply > 0);
    for (const id of ["forward", "last"]) setUsable(id, ply < frames.length - 1);
    const link = byId("play-on", HTMLAnchorElement);
    link.href = `./?${new URLSearchParams({ variant: row.variant, fen: frame.fen })}`;
    link.hidden = frame.outcome !== null || !this.#playable.includes(row.variant);
  }
}
