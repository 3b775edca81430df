/** The dialog with the rules and tips. */

import { sheet } from "../dialogs.js";
import { byId, element } from "../dom.js";
import { describedRules } from "./described-rules.js";

/** @import { Variant } from "../protocol.js" */

/** @type {Record<string, (value: string) => string>} What each rule switch changes. */
const SWITCHES = {
  reply: () => "Black has no last reply.",
  escort: (value) =>
    value === "off" ? "There is no Escort." : "The king may also leap a piece already beside it.",
  decoy: () => "There is no Decoy.",
  decoy_rank: (value) => `A Decoy needs a pawn on your rank ${value} or beyond.`,
  repetition: () => "Whoever repeats a position for the third time loses, even if forced to.",
};

/** @type {(variant: Variant) => string} */
const idOf = ({ description, built_in }) => `rules-${description ? "described" : built_in}`;

/**
 * @param {HTMLElement} section The usual rules, written out.
 * @param {string} switches Such as "decoy=off,escort=off".
 */
function amend(section, switches) {
  const settings = switches.split(",").map((setting) => setting.split("="));
  const changes = settings.map(([key, value]) => SWITCHES[key](value)).join(" ");
  section.querySelector("p")?.after(element("p", {}, element("b", {}, "In this game: "), changes));
  // The examples are of the usual rules, which are not on offer.
  for (const link of section.querySelectorAll("a")) link.remove();
}

export class RulesSheet {
  #dialog = sheet("rules-dialog");
  #body = byId("rules", HTMLElement);

  /**
   * @param {Variant[]} variants
   * @param {(query: string) => void} onTry Takes the link of an example.
   */
  constructor(variants, onTry) {
    for (const section of this.#body.querySelectorAll("details[id]")) {
      if (!variants.some((variant) => idOf(variant) === section.id)) section.remove();
    }
    for (const variant of variants) {
      const [section, [, switches]] = [byId(idOf(variant), HTMLElement), variant.name.split(":")];
      if (variant.description) section.append(...describedRules(variant, variant.description));
      if (switches) amend(section, switches);
    }
    byId("measured-help", HTMLElement).hidden = !variants[0].levels[0].measured;
    byId("described-help", HTMLElement).hidden = !variants[0].description;
    // A section that opens closes the one above, whose height the scroll position still counts.
    this.#body.addEventListener("toggle", () => this.#body.scrollTo(0, 0), { capture: true });
    this.#body.addEventListener("click", (event) => {
      const opensTab = event.ctrlKey || event.metaKey || event.shiftKey;
      if (!(event.target instanceof HTMLAnchorElement) || opensTab) return;
      event.preventDefault();
      this.#dialog.close();
      onTry(event.target.search);
    });
  }

  /** @param {Variant} variant */
  open(variant) {
    byId(idOf(variant), HTMLElement).setAttribute("open", "");
    this.#dialog.showModal();
    this.#body.scrollTo(0, 0);
  }
}
