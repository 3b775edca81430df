/** The dialog with the rules and tips. */

import { sheet } from "../dialogs.js";
import { byId } from "../dom.js";

export class RulesSheet {
  #dialog = sheet("rules-dialog");
  #body = byId("rules", HTMLElement);

  /** @param {(query: string) => void} onTry Takes the link of an example. */
  constructor(onTry) {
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

  /** @param {string | undefined} variant */
  open(variant) {
    document.getElementById(`rules-${variant}`)?.setAttribute("open", "");
    this.#dialog.showModal();
    this.#body.scrollTo(0, 0);
  }
}
