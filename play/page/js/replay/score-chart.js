/** Both players' scores over a game's plies, from White's side. */

import { element, shape } from "../dom.js";
import { capitalised } from "../words.js";

/** @import { Colour, Replay, Score } from "../protocol.js" */

/** @typedef {{ ply: number, centipawns: number, text: string }} Point */

/** The chart reaches to the game's largest estimate, within these bounds. */
const [LEAST_CENTIPAWNS, MOST_CENTIPAWNS] = [100, 1000];

/** @type {Colour[]} */
const COLOURS = ["white", "black"];

/**
 * @param {Score} score
 * @param {Colour} mover
 */
function forWhite({ kind, value }, mover) {
  const own = { centipawns: value, "win-in": Infinity, "loss-in": -Infinity }[kind];
  const centipawns = mover === "white" ? own : -own;
  const size = kind === "centipawns" ? (Math.abs(value) / 100).toFixed(2) : `M${value}`;
  return { centipawns, text: (centipawns < 0 ? "−" : "+") + size };
}

/** @type {(replay: Replay, colour: Colour) => Point[]} */
const pointsOf = ({ frames, scores }, colour) =>
  scores.flatMap((score, index) =>
    score && frames[index].turn === colour ? [{ ply: index + 1, ...forWhite(score, colour) }] : [],
  );

/**
 * @param {Point[]} points
 * @param {number} reach The centipawns at the chart's edge.
 */
function trace(points, reach) {
  const places = points.map(
    ({ ply, centipawns }) => `${ply} ${-Math.max(-1, Math.min(1, centipawns / reach))}`,
  );
  // The closing stroke of no length makes a lone point visible.
  return places.length > 0 ? `M${places.join("L")}h0` : "";
}

export class ScoreChart {
  #root;
  #plot = shape("svg", { preserveAspectRatio: "none", role: "img" });
  #marker = shape("path", { class: "marker" });
  #caption = element("figcaption");
  /** @type {{ colour: Colour, points: Point[] }[]} */
  #lines = [];
  #plies = 0;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onPick
   */
  constructor(root, onPick) {
    this.#root = root;
    root.append(this.#plot, this.#caption);
    this.#plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      onPick(Math.round((this.#plies * (clientX - left)) / width));
    });
  }

  /** @param {Replay} replay One without scores hides the chart. */
  draw(replay) {
    this.#plies = replay.frames.length - 1;
    this.#lines = COLOURS.map((colour) => ({ colour, points: pointsOf(replay, colour) }));
    const sizes = this.#lines.flatMap(({ points }) => points.map((at) => Math.abs(at.centipawns)));
    const largest = Math.max(LEAST_CENTIPAWNS, ...sizes.filter(Number.isFinite));
    const reach = Math.min(MOST_CENTIPAWNS, largest);
    const label = `Scores from White's side, up to ±${(reach / 100).toFixed(1)} pawns`;
    this.#root.hidden = sizes.length === 0;
    this.#root.dataset.scale = label;
    this.#plot.setAttribute("aria-label", label);
    this.#plot.setAttribute("viewBox", `0 -1 ${this.#plies} 2`);
    this.#plot.replaceChildren(
      shape("path", { class: "level", d: `M0 0H${this.#plies}` }),
      this.#marker,
      ...this.#lines.map(({ colour, points }) =>
        shape("path", { class: `by-${colour}`, d: trace(points, reach) }),
      ),
    );
  }

  /**
   * Marks a ply, and gives each player's latest score there.
   * @param {number} ply
   */
  mark(ply) {
    this.#marker.setAttribute("d", `M${ply} -1v2`);
    const readings = this.#lines.map(({ colour, points }) => {
      const text = points.findLast((point) => point.ply <= ply)?.text ?? "–";
      return element("span", { class: `by-${colour}` }, `${capitalised(colour)} ${text}`);
    });
    this.#caption.replaceChildren(...readings);
  }
}
