/** One value in the browser's storage, under a format version. What it cannot read, it keeps. */

const FORMAT = 1;

/** @type {(value: unknown) => boolean} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @template {object} T */
export class Store {
  key;
  #name;
  #isSound;
  #onTrouble;
  /** Once the storage must not or cannot be written, the value lasts as long as the page. */
  #detached = false;
  /** @type {T | null} */
  #value = null;

  /**
   * @param {string} name "record" or "game"
   * @param {string} offerId
   * @param {(value: Record<string, any>) => boolean} isSound
   * @param {(message: string) => void} onTrouble
   */
  constructor(name, offerId, isSound, onTrouble) {
    this.key = `kingrace.${name}${offerId}`;
    this.#name = name;
    this.#isSound = isSound;
    this.#onTrouble = onTrouble;
  }

  /** Reads afresh each time, since another tab may have written. */
  load() {
    this.#attempt(() => {
      const text = localStorage.getItem(this.key);
      const stored = text === null ? null : parse(text);
      this.#value = null;
      if (text === null) return;
      if (isCount(stored?.format) && stored.format > FORMAT) {
        this.#detach(`is in format ${stored.format}, from a newer kingrace, and is left as it is`);
      } else if (stored?.format === FORMAT && this.#isSound(stored)) {
        this.#value = stored;
      } else {
        this.setAside();
      }
    });
    return this.#value;
  }

  /** @param {T} value */
  save(value) {
    // Whatever has appeared there since is looked at before it is replaced.
    this.load();
    this.#value = value;
    this.#attempt(() =>
      localStorage.setItem(this.key, JSON.stringify({ format: FORMAT, ...value })),
    );
  }

  /** Moves a damaged value to the first free key of its own. */
  setAside() {
    this.#value = null;
    this.#attempt(() => {
      let number = 1;
      while (localStorage.getItem(`${this.key}.damaged.${number}`) !== null) number += 1;
      const aside = `${this.key}.damaged.${number}`;
      localStorage.setItem(aside, localStorage.getItem(this.key) ?? "");
      localStorage.removeItem(this.key);
      this.#onTrouble(
        `Your saved ${this.#name} is damaged. It was set aside in this browser's storage as ` +
          `“${aside}”, and a new one begins.`,
      );
    });
  }

  /** @param {() => void} access */
  #attempt(access) {
    try {
      if (!this.#detached) access();
    } catch {
      this.#detach("cannot be kept, because this browser's storage is full or switched off");
    }
  }

  /** @param {string} why */
  #detach(why) {
    this.#detached = true;
    this.#onTrouble(`Your ${this.#name} ${why}. You can play, but it will not be saved.`);
  }
}
