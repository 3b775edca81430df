/** The board: it draws a scene, and reports which piece the player takes to which square. */

import { element, shape } from "../dom.js";
import { CHESS_SET, colourOf, gestureOf, isInHand, kingSquare, pieceOn } from "../men.js";
import { arrow } from "./arrow.js";
import { USUAL_GRID, isFlipped, squareAt } from "./geometry.js";
import { Hand } from "./hand.js";
import { choicesBetween, marksOf } from "./marks.js";
import { Pieces } from "./pieces.js";
import { watchPointer } from "./pointer.js";
import { Squares } from "./squares.js";

/** @import { Colour, Equipment } from "../protocol.js" */
/** @import { Place } from "./geometry.js" */
/** @import { Grip, Scene } from "./marks.js" */

export class Board {
  #stage;
  #onAttempt;
  #squares = new Squares((square) => this.#pick(square));
  #pieces = new Pieces();
  #arrows = shape("svg", { class: "arrows", "aria-hidden": "true" });
  #root = element("div", { class: "board" }, this.#squares.root, this.#pieces.root, this.#arrows);
  #grid = USUAL_GRID;
  #hand = new Hand(this.#root);
  #look = { builtIn: /** @type {string | null} */ (null), pictures: CHESS_SET.pictures };
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Grip} */
  #grip = { selected: null, hovered: null };

  /**
   * @param {HTMLElement} stage
   * @param {(from: string, to: string) => void} [onAttempt] From a square or a place in the hand.
   *   The move need not be legal. A piece of the other side cannot be picked up, and comes with its
   *   own square twice.
   */
  constructor(stage, onAttempt = () => {}) {
    this.#stage = stage;
    this.#onAttempt = onAttempt;
    stage.append(this.#root);
    watchPointer(this.#root, () => this.#grid, {
      tap: (origin) => {
        this.#pick(origin);
        // The keyboard's next step is to choose a square.
        if (isInHand(origin)) this.focus();
      },
      mayDrag: (origin) => this.#isMovable(origin),
      drag: (from, pointer) => this.#drag(from, pointer),
      drop: (from, pointer) => this.#drop(from, pointer),
    });
  }

  /**
   * Empties the board for another game.
   * @param {string | null} builtIn The name of a built-in game, which may have decorations.
   * @param {Colour} viewer
   * @param {Equipment} equipment
   */
  setUp(builtIn, viewer, { files, ranks, pictures }) {
    this.#grid = { files, ranks, flipped: isFlipped(builtIn, viewer) };
    this.#look = { builtIn, pictures };
    this.#root.style.setProperty("--files", String(files));
    this.#root.style.setProperty("--ranks", String(ranks));
    this.#arrows.setAttribute("viewBox", `0 0 ${files} ${ranks}`);
    this.#stage.dataset.variant = builtIn ?? "";
    this.#scene = null;
    this.#grip = { selected: null, hovered: null };
    this.#squares.layOut(this.#grid);
    this.#pieces.clear(this.#grid, pictures);
  }

  /** @param {Scene} scene The players must have been drawn, since their rows hold the hands. */
  show(scene) {
    const king = kingSquare(scene.frame, scene.mover ?? "white");
    if (!this.#scene && king) this.#squares.placeCursor(king);
    this.#scene = scene;
    this.#root.classList.toggle("offering", Boolean(scene.mover));
    this.#pieces.show(scene.frame);
    this.#select(this.#grip.selected);
  }

  focus() {
    this.#squares.focus();
  }

  /** @param {string} origin */
  #isMovable(origin) {
    const letter = this.#scene && pieceOn(this.#scene.frame, origin);
    return Boolean(letter && colourOf(letter) === this.#scene?.mover);
  }

  /** @param {string | null} origin */
  #select(origin) {
    const scene = this.#scene;
    if (!scene) return;
    const selected = origin && this.#isMovable(origin) ? origin : null;
    const hint = scene.hint && gestureOf(scene.hint);
    this.#grip.selected = selected;
    this.#squares.mark((marked) => marksOf(marked, scene, this.#grip, this.#look));
    this.#hand.mark(selected, hint?.from);
    const escorts = (scene.choices ?? []).flatMap(({ move: { from, kind, companion } }) =>
      from === selected && kind === "escort" && companion
        ? [arrow(companion, "escort", this.#grid)]
        : [],
    );
    const hints = hint && !isInHand(hint.from) ? [arrow(hint, "hint", this.#grid)] : [];
    this.#arrows.replaceChildren(...escorts, ...hints);
  }

  /** @param {string | null} place A square, or a place in the hand. */
  #pick(place) {
    const from = this.#grip.selected;
    if (!place || place === from) return this.#select(null);
    const isOccupied = this.#scene && pieceOn(this.#scene.frame, place);
    if (!from && isOccupied && !this.#isMovable(place)) return this.#onAttempt(place, place);
    // One's own piece can be a target: that of a Decoy or an Escort, or the rook in castling.
    const isTarget = from && choicesBetween(this.#scene?.choices ?? [], from, place).length > 0;
    if (!from || (this.#isMovable(place) && !isTarget)) return this.#select(place);
    this.#select(null);
    this.#onAttempt(from, place);
  }

  /**
   * @param {string} from
   * @param {Place | null} pointer
   */
  #hold(from, pointer) {
    if (isInHand(from)) this.#hand.hold(from, pointer, this.#grid);
    else this.#pieces.hold(from, pointer);
  }

  /**
   * @param {string} from
   * @param {Place} pointer
   */
  #drag(from, pointer) {
    if (!this.#isMovable(from)) return;
    this.#hold(from, pointer);
    const hovered = squareAt(pointer, this.#grid);
    if (hovered === this.#grip.hovered && from === this.#grip.selected) return;
    this.#grip.hovered = hovered;
    this.#select(from);
  }

  /**
   * @param {string} from
   * @param {Place | null} pointer
   */
  #drop(from, pointer) {
    const to = pointer && squareAt(pointer, this.#grid);
    this.#grip.hovered = null;
    // A finger that slips on a piece in hand has still picked it.
    this.#select(to === from || (isInHand(from) && !to) ? from : null);
    this.#hold(from, null);
    if (to && to !== from && this.#isMovable(from)) this.#onAttempt(from, to);
  }
}
