/** Somebody at the page. */

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** A race that White wins with g7g8. */
export const ONE_STEP_TO_WIN = "8/6K1/8/k7/8/8/8/8 w - - 0 1";

/**
 * Runs in the page: fixes each game's seed, and shortens the pauses that are made for the eye.
 * @param {number} haste
 */
export function makeRepeatable(haste) {
  let seed = 0;
  Object.assign(crypto, { getRandomValues: () => [(seed += 1)] });
  const wait = setTimeout.bind(window);
  Object.assign(window, { setTimeout: (run, delay = 0) => wait(run, delay / haste) });
}

/**
 * Opens a page in a new profile. Its test fails on any script error or request to another host.
 * @param {TestContext} test
 * @param {Browser} browser
 * @param {string} url
 * @param {BrowserContextOptions & { stored?: Record<string, string>, haste?: number }} [options]
 */
export async function visit(test, browser, url, { stored = {}, haste = 10, ...options } = {}) {
  const { origin } = new URL(url);
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin, localStorage }] };
  const context = await browser.newContext({ reducedMotion: "reduce", storageState, ...options });
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript(makeRepeatable, haste);
  const page = await context.newPage();
  await page.goto(url);
  return new Visitor(page);
}

/**
 * Storage that holds a game in progress against Learner.
 * @param {object} game The fields that differ from a new race as White.
 */
export function storedGame(game) {
  const settings = { variant: "racingkings", level: "learner", side: "white", colour: "white" };
  const start = { format: 1, ...settings, seed: 100, fen: null, moves: [], practice: false };
  return { "kingrace.game": JSON.stringify({ ...start, ...game }) };
}

export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits for the computer, and says whether the game goes on. */
  async hasMove() {
    const table = this.page.locator("[data-state=your-move], [data-state=over]");
    return (await table.getAttribute("data-state")) === "your-move";
  }

  /** @param {string} uci */
  async move(uci) {
    assert.ok(await this.hasMove(), `the game ended before ${uci}`);
    const from = uci.slice(0, 2);
    await this.page.locator(`[data-square="${from}"], [data-origin="${from}" i]`).click();
    await this.square(uci.slice(2, 4)).click();
  }

  /** @param {string[]} choices Labels in the dialog. */
  async chooseGame(...choices) {
    await this.hasMove();
    await this.press("New game");
    for (const name of choices) {
      await this.page.getByRole("radio", { name: new RegExp(`^(\\d )?${name}`) }).check();
    }
  }

  /** @param {string[]} choices Labels in the dialog. */
  async newGame(...choices) {
    await this.chooseGame(...choices);
    await this.startsGame(() => this.press("Start"));
  }

  /** @param {() => Promise<void>} action */
  async startsGame(action) {
    const oldSquare = await this.square("a1").elementHandle();
    await action();
    await oldSquare?.waitForElementState("hidden");
  }

  /**
   * Waits until a part of the page has this text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  /**
   * Waits until a piece is drawn on a square.
   * @param {string} letter
   * @param {string} square
   */
  seesPiece(letter, square) {
    return this.page.locator(`[data-piece="${letter}"][data-on="${square}"]`).waitFor();
  }

  /**
   * Comes between the page and its engine, in the server or in a worker.
   * @param {"fails" | "waits"} fate Of each request.
   * @returns {Promise<() => Promise<void>>} Lets requests through again.
   */
  async interrupt(fate) {
    const resume = await this.page.evaluateHandle((fails) => {
      const [{ fetch }, { postMessage }] = [window, Worker.prototype];
      let release;
      const gate = new Promise((resolve) => (release = resolve));
      window.fetch = (...request) =>
        fails ? Promise.reject(new Error("no route")) : gate.then(() => fetch(...request));
      Worker.prototype.postMessage = function (request) {
        if (fails) this.dispatchEvent(new Event("error"));
        else gate.then(() => postMessage.call(this, request));
      };
      return () => {
        window.fetch = fetch;
        Worker.prototype.postMessage = postMessage;
        release();
      };
    }, fate === "fails");
    return () => resume.evaluate((run) => run());
  }

  /**
   * Opens an address of the replay page, with other fields in the file's first game.
   * @param {string} url
   * @param {{ scores?: object[], row?: object, offered_as?: null }} fields
   */
  async replayAltered(url, fields) {
    await this.page.addInitScript((altered) => {
      const { parse } = JSON;
      JSON.parse = (text) => {
        const answer = parse(text);
        if (answer?.row?.index !== 0) return answer;
        return { ...answer, ...altered, row: { ...answer.row, ...altered.row } };
      };
    }, fields);
    await this.page.goto(url);
    await this.page.reload();
  }

  /**
   * The text of a download.
   * @param {string} button The one that starts it.
   */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return text(await file.createReadStream());
  }

  openDialogs() {
    return this.page.locator("dialog[open] h2").allTextContents();
  }

  sans() {
    return this.page.locator("#moves button").allTextContents();
  }

  /** @param {string} key */
  stored(key) {
    return this.page.evaluate((name) => localStorage.getItem(name), key);
  }

  /** The saved game, under a key with any suffix. */
  async game() {
    const keys = await this.page.evaluate(() => Object.keys(localStorage));
    const key = keys.find((name) => /^kingrace\.game(?!\.damaged)/.test(name));
    return key ? JSON.parse(await this.stored(key)) : null;
  }

  /**
   * A row of the record: wins, draws if the game has any, and losses.
   * @param {string} title
   * @param {string} level
   */
  async record(title, level) {
    await this.hasMove();
    await this.press("Your record");
    const row = this.page.getByRole("table", { name: title }).getByRole("row", { name: level });
    const counts = await row.getByRole("cell").allTextContents();
    await this.press("Close");
    return counts.map(Number);
  }
}
