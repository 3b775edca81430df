/** The page's address, which names the game, the ply and the list's filters after its `#`. */

/** Browsers limit how often an address may change, and a held key steps far faster. */
const SETTLE_MILLISECONDS = 100;

/** @typedef {Record<string, string>} Fields */

/** @returns {Fields} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Fields} fields The empty ones are left out. */
export function hashOf(fields) {
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}

/**
 * @param {string | undefined} text
 * @returns {number | null} `null` unless it is a whole number.
 */
export const wholeNumber = (text) => (/^\d{1,15}$/.test(text ?? "") ? Number(text) : null);

/** Keeps the address up to date without adding to the browser's history. */
export class AddressWriter {
  /** @type {Fields} */
  #pending = {};
  #timer = 0;

  constructor() {
    window.addEventListener("hashchange", () => (this.#pending = {}));
    // A click may leave this address, and Back must find it complete.
    window.addEventListener("click", () => this.#write(), { capture: true });
  }

  /** @param {Fields} fields */
  amend(fields) {
    Object.assign(this.#pending, fields);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), SETTLE_MILLISECONDS);
  }

  #write() {
    if (Object.keys(this.#pending).length === 0) return;
    history.replaceState(null, "", hashOf({ ...readAddress(), ...this.#pending }));
    this.#pending = {};
  }
}
