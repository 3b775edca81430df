/** The dialog that lists a file's games, a page at a time. */

import { sheet } from "../dialogs.js";
import { byId, element, onPress, setUsable } from "../dom.js";
import { askListing } from "../protocol.js";
import { counted } from "../words.js";
import { hashOf } from "./address.js";

/** @import { GamesFile, Row, Search } from "../protocol.js" */
/** @import { Fields } from "./address.js" */

export class GameList {
  #dialog = sheet("games-dialog");
  #filters = byId("filters", HTMLFormElement);
  #page = 0;
  /** Counts requests, so that a slow answer cannot replace a later one. */
  #requests = 0;

  /**
   * @param {GamesFile} file
   * @param {(filters: Fields) => void} onFilter
   */
  constructor({ name, players, results, terminations }, onFilter) {
    byId("games-heading", HTMLElement).textContent = name;
    const options = {
      player: players,
      winner: players,
      loser: players,
      result: results,
      termination: terminations,
    };
    for (const [field, values] of Object.entries(options)) {
      const select = this.#filters.querySelector(`[name=${field}]`);
      for (const value of values) select?.append(element("option", { value }, value));
    }
    this.#filters.addEventListener("input", () => {
      onFilter(this.#chosen);
      void this.#turnTo(0);
    });
    this.#filters.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#turnTo(0).then(() => byId("games", HTMLElement).querySelector("a")?.click());
    });
    onPress("earlier", () => void this.#turnTo(this.#page - 1));
    onPress("later", () => void this.#turnTo(this.#page + 1));
    void this.#turnTo(0);
  }

  open() {
    this.#dialog.showModal();
  }

  /** @param {Fields} fields The filters of an address; any other is cleared. */
  filter(fields) {
    const before = hashOf(this.#chosen);
    for (const menu of this.#menus) {
      const value = fields[menu.name] ?? "";
      // A value that no game has stays a filter, which then matches nothing.
      const isListed = [...menu.options].some((option) => option.value === value);
      if (!isListed && menu.name !== "order") menu.append(element("option", { value }, value));
      menu.value = value;
    }
    if (hashOf(this.#chosen) !== before) void this.#turnTo(0);
  }

  /**
   * Whether the filters of the address let a game through.
   * @param {Row} row
   */
  async admits({ index }) {
    return (await askListing({ ...this.#search, index })).matches > 0;
  }

  get #menus() {
    return [...this.#filters.querySelectorAll("select")];
  }

  /** @returns {Fields} Without the game's number, which is a way to one game and no filter. */
  get #chosen() {
    return Object.fromEntries(this.#menus.map(({ name, value }) => [name, value]));
  }

  /** @returns {Search} */
  get #search() {
    return Object.fromEntries(Object.entries(this.#chosen).filter(([, value]) => value !== ""));
  }

  /** @param {number} page */
  async #turnTo(page) {
    const number = new FormData(this.#filters).get("number");
    const search = { ...this.#search, ...(number ? { number: Number(number) } : {}), page };
    const request = (this.#requests += 1);
    const empty = { rows: [], matches: 0, page: 0, pages: 0 };
    const asked = this.#filters.checkValidity() ? askListing(search) : Promise.resolve(empty);
    const listing = await asked.catch(() => null);
    if (request !== this.#requests) return;
    const count = byId("games-count", HTMLElement);
    if (!listing) return void (count.textContent = "“kingrace play” does not answer.");

    this.#page = listing.page;
    const body = byId("games", HTMLElement);
    body.replaceChildren(...listing.rows.map((row) => this.#line(row)));
    body.closest(".sheet-body")?.scrollTo(0, 0);
    const place = listing.pages > 1 ? `, page ${listing.page + 1} of ${listing.pages}` : "";
    count.textContent = counted(listing.matches, "game") + place;
    setUsable("earlier", listing.page > 0);
    setUsable("later", listing.page + 1 < listing.pages);
  }

  /** @param {Row} row */
  #line({ index, number, white, black, result, termination, plies }) {
    const href = hashOf({ row: String(index + 1), ...this.#chosen });
    const texts = [white, black, result, termination, String(plies ?? "")];
    const cells = texts.map((text) => element("td", { title: text }, text));
    const link = element("td", {}, element("a", { href }, String(number)));
    const line = element("tr", {}, link, ...cells);
    line.addEventListener("click", () => {
      location.hash = href;
      this.#dialog.close();
    });
    return line;
  }
}
