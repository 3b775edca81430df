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

/**
 * @typedef {object} Listener Places are squares, or places in the hand.
 * @property {(from: string, to: string) => void} attempt The move need not be legal. A piece of the
 *   other side cannot be picked up, and comes with its own square twice.
 * @property {(origin: string, before: string | null) => void} pickUp `before` is the piece that a
 *   tap has let go of for this one.
 */

export class Board {
  #stage;
  #listener;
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
   * @param {Listener} [listener]
   */
  constructor(stage, listener) {
    this.#stage = stage;
    this.#listener = listener;
    stage.append(this.#root);
    watchPointer(this.#root, () => this.#grid, {
      tap: (origin) => this.#tap(origin),
      slip: (origin) => {
        this.#putDown(origin);
        if (this.#grip.selected !== origin) this.#tap(origin);
      },
      drag: (from, pointer, hasLeft) => this.#drag(from, pointer, hasLeft),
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

  /**
   * One's own piece can be a target: that of a Decoy or an Escort, or the rook in castling.
   * @param {string} place
   */
  #isTarget(place) {
    const from = this.#grip.selected;
    return from !== null && choicesBetween(this.#scene?.choices ?? [], from, place).length > 0;
  }

  /** @param {string} place */
  #tap(place) {
    this.#pick(place);
    // The keyboard's next step is to choose a square.
    if (isInHand(place)) this.focus();
  }

  /** @param {string | null} place A square, or a place in the hand. */
  #pick(place) {
    const from = this.#grip.selected;
    if (!place || place === from) return this.#select(null);
    if (this.#isMovable(place) && !this.#isTarget(place)) {
      this.#select(place);
      return this.#listener?.pickUp(place, from);
    }
    this.#select(null);
    const isOccupied = this.#scene && pieceOn(this.#scene.frame, place);
    if (from || isOccupied) this.#listener?.attempt(from ?? place, place);
  }

  /**
   * @param {string} from
   * @param {Place | null} pointer
   */
  #hold(from, pointer) {
    if (isInHand(from)) this.#hand.hold(from, pointer, this.#grid);
    else this.#pieces.hold(from, pointer);
  }

  /** @param {string} from */
  #putDown(from) {
    this.#grip.hovered = null;
    this.#hold(from, null);
    this.#select(this.#grip.selected);
  }

  /**
   * @param {string} from
   * @param {Place} pointer
   * @param {boolean} hasLeft
   */
  #drag(from, pointer, hasLeft) {
    // A press on a target is most likely a tap, which needs the piece that is picked up already.
    if (!this.#isMovable(from) || (!hasLeft && this.#isTarget(from))) return;
    this.#hold(from, pointer);
    const [hovered, isNew] = [squareAt(pointer, this.#grid), from !== this.#grip.selected];
    if (hovered === this.#grip.hovered && !isNew) return;
    this.#grip.hovered = hovered;
    this.#select(from);
    if (isNew) this.#listener?.pickUp(from, null);
  }

  /**
   * @param {string} from
   * @param {Place | null} pointer
   */
  #drop(from, pointer) {
    this.#putDown(from);
    if (from !== this.#grip.selected) return;
    const to = pointer && squareAt(pointer, this.#grid);
    // A piece in hand that does not reach the board stays picked up.
    if (to === from || (isInHand(from) && !to)) return;
    this.#select(null);
    if (to) this.#listener?.attempt(from, to);
  }
}
