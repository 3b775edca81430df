/** The dialog that lists a file's games, a page at a time. */

import { sheet } from "../dialogs.js";
import { byId, element, onPress, setUsable } from "../dom.js";
import { askListing } from "../protocol.js";
import { counted } from "../words.js";
import { hashOf } from "./address.js";
import { pageWith } from "./paging.js";

/** @import { GamesFile, Listing, Row, Search } from "../protocol.js" */
/** @import { Fields } from "./address.js" */

const PLAYER_FILTERS = { player: "Played by", winner: "Won by", loser: "Lost by" };

export class GameList {
  #dialog = sheet("games-dialog");
  #filters = byId("filters", HTMLFormElement);
  #number = byId("game-number", HTMLInputElement);
  #rows = byId("games", HTMLElement);
  #scroller = byId("games-body", HTMLElement);
  #page = 0;
  /** @type {Row | null} The game that was opened last. */
  #current = null;
  /** @type {number | null} Where the list was left, unless a game has been opened since. */
  #scrollTop = 0;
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
    this.#filters.addEventListener("input", ({ target }) => {
      if (target !== this.#number) this.#number.value = "";
      onFilter(this.#chosen);
      void this.#turnTo(0);
    });
    this.#filters.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#turnTo(0).then(() => this.#rows.querySelector("a")?.click());
    });
    // The focus may be far down the list, so a digit typed there goes to the box.
    this.#rows.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (/^\d$/.test(key) && !ctrlKey && !metaKey && !altKey) this.#number.focus();
    });
    this.#scroller.addEventListener("scroll", () => {
      if (this.#dialog.open && this.#scrollTop !== null) this.#scrollTop = this.#scroller.scrollTop;
    });
    onPress("earlier", () => void this.#turnTo(this.#page - 1));
    onPress("later", () => void this.#turnTo(this.#page + 1));
    void this.#turnTo(0);
  }

  /** Opens the list where it was left, or else at the game that was opened last. */
  open() {
    if (this.#dialog.open) return;
    const [current, scrollTop] = [this.#current, this.#scrollTop];
    const wasNarrowed = this.#number.value !== "";
    this.#number.value = "";
    this.#dialog.showModal();
    if (current && (scrollTop === null || wasNarrowed)) void this.#reveal(current);
    else if (wasNarrowed) void this.#turnTo(0);
    else this.#scroller.scrollTo(0, scrollTop ?? 0);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {Row} row The game on the board, which becomes the list's place. */
  follow(row) {
    this.#current = row;
    this.#scrollTop = null;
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
    if (hashOf(this.#chosen) === before) return;
    this.#number.value = "";
    void this.#turnTo(0);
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
    const search = this.#number.value ? { number: Number(this.#number.value) } : this.#search;
    const empty = { rows: [], matches: 0, page: 0, pages: 0 };
    const isValid = this.#filters.checkValidity();
    await this.#show(isValid ? askListing({ ...search, page }) : Promise.resolve(empty));
  }

  /** @param {Row} row */
  async #reveal(row) {
    const request = this.#requests + 1;
    await this.#show(pageWith(row, { ...this.#search, page: this.#page }));
    if (request !== this.#requests || !this.#dialog.open) return;
    const link = this.#rows.querySelector("[aria-current=true]")?.querySelector("a");
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
    this.#scrollTop = this.#scroller.scrollTop;
  }

  /** @param {Promise<Listing>} asked */
  async #show(asked) {
    const request = (this.#requests += 1);
    const listing = await asked.catch(() => null);
    if (request !== this.#requests) return;
    const count = byId("games-count", HTMLElement);
    if (!listing) return void (count.textContent = "“kingrace play” does not answer.");

    this.#page = listing.page;
    this.#rows.replaceChildren(...listing.rows.map((row) => this.#line(row)));
    this.#scroller.scrollTo(0, 0);
    const chosen = this.#number.value ? {} : this.#chosen;
    byId("games-caption", HTMLElement).textContent = Object.entries(PLAYER_FILTERS)
      .flatMap(([field, words]) => (chosen[field] ? [`${words} ${chosen[field]}`] : []))
      .join("\n");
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
    const isCurrent = String(index === this.#current?.index);
    const line = element("tr", { "aria-current": isCurrent }, link, ...cells);
    line.addEventListener("click", () => {
      location.hash = href;
      this.close();
    });
    return line;
  }
}
