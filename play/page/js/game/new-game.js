/** The dialog in which the game, the level and the colour are chosen. */

import { diagram } from "../board/diagram.js";
import { sheet } from "../dialogs.js";
import { byId, element } from "../dom.js";
import { capitalised, counted, levelTitle } from "../words.js";
import { taskOf } from "./examples.js";

/** @import { Frame, Level, Measured, Variant } from "../protocol.js" */
/** @import { PlayerRecord, Tally } from "./record.js" */
/** @import { Settings } from "./saved-game.js" */

/** @param {Measured} measured */
function describeMeasured({ opponent, games, score, score_low, score_high }) {
  const [mean, low, high] = [score, score_low, score_high].map((share) => (100 * share).toFixed(1));
  return `${mean}% (${low}–${high}) v ${capitalised(opponent)}, ${counted(games, "game")}`;
}

/** @type {(name: string, value: string) => HTMLElement} */
const radio = (name, value) => element("input", { type: "radio", name, value });

/**
 * @param {Level} level
 * @param {Tally} tally
 */
function levelChoice({ name, number, measured }, { wins, draws, losses }) {
  const played = wins + draws + losses;
  return element(
    "label",
    {},
    radio("level", name),
    element("span", { class: "level-number" }, String(number)),
    element("b", {}, levelTitle(name)),
    element("small", {}, played ? `You won ${wins} of ${played}` : ""),
    ...(measured ? [element("small", { class: "measured" }, describeMeasured(measured))] : []),
  );
}

/**
 * @param {Variant} variant
 * @param {Frame} position
 */
function preview(variant, position) {
  const terms = `You play ${capitalised(position.turn)}. Practice is left out of your record.`;
  const task = taskOf({ variant: variant.name, fen: position.fen });
  const words = task ? `${task} ${terms}` : terms;
  return [diagram(variant, position), element("p", {}, element("b", {}, variant.title), words)];
}

export class NewGameDialog {
  #dialog = sheet("new-game-dialog");
  #form = byId("new-game-form", HTMLFormElement);
  #variants;
  #record;

  /**
   * @param {Variant[]} variants
   * @param {PlayerRecord} record
   */
  constructor(variants, record) {
    this.#variants = variants;
    this.#record = record;
    const choices = byId("variant-choices", HTMLElement);
    choices.append(
      ...variants.map(({ name, title }) => element("label", {}, radio("variant", name), title)),
    );
    choices.addEventListener("change", () => this.#listLevels(this.#settings.level));
  }

  /**
   * @param {Settings} current
   * @param {{ note: string, position?: Frame }} options With a position, only the level is open.
   * @returns {Promise<Settings | null>} `null` if the dialog is dismissed.
   */
  async ask({ variant, level, side }, { note, position }) {
    this.#check("variant", variant);
    this.#check("side", side);
    this.#listLevels(level);
    byId("new-game-heading", HTMLElement).textContent = position
      ? "Practise a position"
      : "New game";
    byId("variant-field", HTMLElement).hidden = Boolean(position) || this.#variants.length === 1;
    byId("side-field", HTMLElement).hidden = Boolean(position);
    byId("position", HTMLElement).replaceChildren(
      ...(position ? preview(this.#variant, position) : []),
    );
    byId("new-game-note", HTMLElement).textContent = note;
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
    this.#dialog.querySelector(".sheet-body")?.scrollTo(0, 0);
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
    return this.#dialog.returnValue === "start" ? this.#settings : null;
  }

  get #settings() {
    return /** @type {Settings} */ (Object.fromEntries(new FormData(this.#form)));
  }

  get #variant() {
    const { variant } = this.#settings;
    return this.#variants.find(({ name }) => name === variant) ?? this.#variants[0];
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #check(name, value) {
    for (const input of this.#form.querySelectorAll("input")) {
      if (input.name === name && input.value === value) input.checked = true;
    }
  }

  /** @param {string} chosen */
  #listLevels(chosen) {
    const { name: variant, levels } = this.#variant;
    byId("level-choices", HTMLElement).replaceChildren(
      ...levels.map((level) => levelChoice(level, this.#record.against(variant, level.name))),
    );
    byId("measured-legend", HTMLElement).hidden = !levels[0].measured;
    this.#check("level", chosen);
  }
}
