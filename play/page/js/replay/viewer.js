/** Steps through one recorded game. */

import { Board } from "../board/board.js";
import { byId, setUsable } from "../dom.js";
import { explainLastReply, explainOutcome } from "../endings.js";
import { MoveList } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { proclaim } from "../panel/status.js";
import { capitalised, describeMove } from "../words.js";
import { ScoreChart } from "./score-chart.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Colour, Replay, Row } from "../protocol.js" */

/** @type {Colour[]} */
const TOP_DOWN = ["black", "white"];

/** @type {Record<string, Colour>} */
const WINNERS = { "1-0": "white", "0-1": "black" };

/** @type {(row: Row) => string | null} */
const builtIn = ({ defined, variant }) => (defined ? null : variant);

/**
 * @param {Replay} replay
 * @param {number} ply
 * @returns {Status}
 */
function statusAt({ row, equipment, frames, problem }, ply) {
  const frame = frames[ply];
  const tag = `${row.result} ${row.termination}`;
  if (ply < frames.length - 1) {
    if (frame.last_reply) return { ...explainLastReply(builtIn(row), frame), tone: "warning", tag };
    const unusual = row.defined ? row.title : row.rules !== row.variant && row.rules;
    const rules = ply === 0 && unusual ? ` The rules are ${unusual}.` : "";
    const detail = describeMove(frame, equipment.pictures) + rules;
    return { headline: `Ply ${ply} of ${row.plies}`, detail, tag };
  }
  if (problem) {
    return { headline: "The replay stops here", detail: `${capitalised(problem)}.`, tone: "bad" };
  }
  const winner = WINNERS[row.result] ?? null;
  const undecided = row.result === "*" ? "Unfinished" : "Draw";
  const headline = winner ? `${capitalised(winner)} wins` : undecided;
  const detail = explainOutcome(builtIn(row), { winner, termination: row.termination }, frames);
  return { headline, detail, tone: "good", tag };
}

export class Viewer {
  #board = new Board(byId("board", HTMLElement));
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.goTo(ply));
  #chart = new ScoreChart(byId("scores", HTMLElement), (ply) => this.goTo(ply));
  #onStep;
  /** @type {Replay | null} */
  #replay = null;
  ply = 0;

  /** @param {(row: Row, ply: number) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
  }

  /**
   * @param {Replay} replay
   * @param {number} ply
   * @param {Status} [notice] It stands in for the status until the next step.
   */
  open(replay, ply, notice) {
    this.#replay = replay;
    this.#entitle(`Game ${replay.row.number}`, "showing");
    this.#board.setUp(builtIn(replay.row), "white", replay.equipment);
    this.#chart.draw(replay);
    this.#show(replay, ply, notice);
  }

  /** @param {Status} status Why there is no game to show. */
  close(status) {
    this.#replay = null;
    this.#entitle("Recorded games", "empty");
    for (const id of ["first", "back", "forward", "last"]) setUsable(id, false);
    byId("play-on", HTMLElement).hidden = true;
    proclaim(status);
  }

  /** @param {number} wanted Kept within the game. */
  goTo(wanted) {
    if (!this.#replay) return;
    this.#show(this.#replay, wanted);
    this.#onStep(this.#replay.row, this.ply);
  }

  /**
   * @param {string} title
   * @param {"showing" | "empty"} state
   */
  #entitle(title, state) {
    byId("title", HTMLElement).textContent = title;
    document.title = `${title} · kingrace`;
    byId("table", HTMLElement).dataset.state = state;
  }

  /**
   * @param {Replay} replay
   * @param {number} wanted
   * @param {Status} [notice]
   */
  #show(replay, wanted, notice) {
    const { row, equipment, offered_as, frames } = replay;
    const ply = (this.ply = Math.max(0, Math.min(frames.length - 1, wanted)));
    const frame = frames[ply];
    this.#board.show({ frame });
    const players = TOP_DOWN.map((colour) => ({ colour, name: row[colour], note: "" }));
    showPlayers(
      byId("players", HTMLElement),
      players,
      frames.slice(0, ply + 1),
      equipment.pictures,
    );
    proclaim(notice ?? statusAt(replay, ply));
    this.#chart.mark(ply);
    this.#moves.show(frames, ply);

    for (const id of ["first", "back"]) setUsable(id, ply > 0);
    for (const id of ["forward", "last"]) setUsable(id, ply < frames.length - 1);
    const link = byId("play-on", HTMLAnchorElement);
    link.href = `./?${new URLSearchParams({ variant: offered_as ?? "", fen: frame.fen })}`;
    link.hidden = frame.outcome !== null || offered_as === null;
  }
}
