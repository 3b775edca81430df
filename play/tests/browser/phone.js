/** Somebody with a phone, in any of the three browsers. */

import { launch } from "./browsers.js";
import { makeRepeatable } from "./visitor.js";

/**
 * @typedef {object} Screen The little that every browser's driver can do.
 * @property {(url: string) => Promise<unknown>} goto Opens a page at 360×640.
 * @property {(script: Function, argument?: unknown) => Promise<any>} evaluate
 * @property {(size: { width: number, height: number }) => Promise<unknown>} setViewportSize
 * @property {(path: number[][]) => Promise<unknown>} touch Draws a finger through these points.
 * @property {() => Promise<unknown>} close
 */

/** @returns {Promise<Screen>} */
export async function startChromium() {
  const browser = await launch();
  const page = await browser.newPage({ hasTouch: true, reducedMotion: "reduce" });
  const devtools = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  return {
    goto: (url) => page.setViewportSize({ width: 360, height: 640 }).then(() => page.goto(url)),
    evaluate: (script, argument) => page.evaluate(script, argument),
    setViewportSize: (size) => page.setViewportSize(size),
    async touch([first, ...rest]) {
      await send("touchStart", first);
      for (const point of rest) await send("touchMove", point);
      await send("touchEnd");
    },
    close: () => browser.close(),
  };
}

/** Runs in the page: waits for a part with a text, stops all motion, and gives its box. */
async function find({ selector, text }) {
  const deadline = Date.now() + 25_000;
  while (Date.now() < deadline) {
    const parts = [...document.querySelectorAll(selector)];
    const part = parts.find(({ textContent }) => new RegExp(text).test(textContent));
    if (part) {
      for (const animation of document.getAnimations()) animation.cancel();
      return part.getBoundingClientRect().toJSON();
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`no ${selector} with “${text}” in: ${document.body.innerText}`);
}

/** Runs in the page: notes each script error, and each kind of pointer. */
function keepWatch() {
  window.seen = { errors: [], pointers: [] };
  addEventListener("error", ({ message }) => window.seen.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.seen.errors.push(String(reason)));
  addEventListener("pointerdown", ({ pointerType }) => window.seen.pointers.push(pointerType));
}

export class Phone {
  #url;

  /**
   * @param {Screen} screen
   * @param {string} url The game's.
   */
  constructor(screen, url) {
    this.screen = screen;
    this.#url = url;
  }

  /** @param {Record<string, string>} [stored] It replaces all that the browser has kept. */
  async open(stored) {
    if (stored) {
      await this.screen.goto(new URL("/", this.#url).href);
      await this.screen.evaluate((values) => {
        localStorage.clear();
        Object.assign(localStorage, values);
      }, stored);
    }
    await this.screen.goto(this.#url);
    await this.screen.evaluate(makeRepeatable, 10);
    await this.screen.evaluate(keepWatch);
    await this.hasMove();
  }

  /**
   * @param {string} selector
   * @param {string} [text] A regular expression.
   * @returns {Promise<DOMRect>}
   */
  sees(selector, text = "") {
    return this.screen.evaluate(find, { selector, text });
  }

  /** Waits for the computer, and says whether the game goes on. */
  async hasMove() {
    await this.sees("[data-state=your-move], [data-state=over]");
    return this.screen.evaluate(() => !document.querySelector("[data-state=over]"));
  }

  /**
   * @param {string} selector
   * @param {string} [text]
   */
  async centreOf(selector, text) {
    const { x, y, width, height } = await this.sees(selector, text);
    return [x + width / 2, y + height / 2].map(Math.round);
  }

  /** @param {string} name */
  square(name) {
    return this.centreOf(`[data-square=${name}]`);
  }

  /**
   * @param {string} selector
   * @param {string} [text]
   */
  async tap(selector, text) {
    await this.screen.touch([await this.centreOf(selector, text)]);
  }

  /** @param {string} uci */
  async move(uci) {
    for (const square of [uci.slice(0, 2), uci.slice(2, 4)]) {
      await this.tap(`[data-square=${square}]`);
    }
  }

  /** @param {string} uci */
  async drag(uci) {
    const [from, to] = [await this.square(uci.slice(0, 2)), await this.square(uci.slice(2, 4))];
    const halfway = from.map((start, axis) => Math.round((start + to[axis]) / 2));
    await this.screen.touch([from, halfway, to]);
  }

  /** @param {string} selector */
  texts(selector) {
    const read = (all) => [...document.querySelectorAll(all)].map((part) => part.textContent);
    return this.screen.evaluate(read, selector);
  }

  game() {
    return this.screen.evaluate(() => JSON.parse(localStorage.getItem("kingrace.game")));
  }

  /** @returns {Promise<{ errors: string[], pointers: string[] }>} Since the page was opened. */
  seen() {
    return this.screen.evaluate(() => window.seen);
  }
}
