/** Slips, waits and failures that must neither lose a game nor miscount one. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";

import { launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { ONE_STEP_TO_WIN, storedGame, visit } from "./visitor.js";

/** @import { Visitor } from "./visitor.js" */

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const UNDER_WAY = storedGame({ moves: ["h2h3", "a2a3"] });
const ABOUT_TO_WIN = storedGame({ fen: ONE_STEP_TO_WIN });

/** @type {(you: Visitor, name: string) => import("playwright-core").Locator} */
const button = ({ page }, name) => page.getByRole("button", { name, exact: true });

/** @param {import("playwright-core").Locator} part */
async function centreOf(part) {
  const { x, y, width, height } = await part.boundingBox();
  return [x + width / 2, y + height / 2];
}

describe("a stray press", () => {
  it("of Undo leaves a result counted, and the record and the tag agree", async (t) => {
    const tallies = { "racingkings/learner": { wins: 2, draws: 0, losses: 1 } };
    const record = JSON.stringify({ format: 1, tallies, last_seed: 5 });
    const stored = { ...ABOUT_TO_WIN, "kingrace.record": record };
    const you = await visit(t, browser, server.url, { stored });
    await you.move("g7g8");
    await you.press("Undo");
    await you.press("Keep the result");
    await you.page.reload();
    await you.sees("#status", /You win.*Counted/);
    assert.deepEqual(await you.record("Racing Kings", "Learner"), [3, 0, 1]);

    await you.press("Undo");
    await you.press("Undo anyway");
    await you.sees("#status", /Practice.*left your record/);
    await you.move("g7g8");
    await you.press("Undo");
    await you.sees("#status", /Practice.*You play White/);
    await you.move("g7g8");
    assert.deepEqual(await you.record("Racing Kings", "Learner"), [2, 0, 1]);

    await you.startsGame(() => you.press("Play again"));
    await you.sees(".tag", "Practice");
    const { fen, moves, practice } = await you.game();
    assert.deepEqual([fen, moves, practice], [ONE_STEP_TO_WIN, [], true]);
    await you.newGame();
    await you.sees(".tag", "Counts");
  });

  it("of Enter, repeated or held, leaves a game in progress and counting", async (t) => {
    const you = await visit(t, browser, server.url, { stored: UNDER_WAY });
    const { keyboard } = you.page;
    await you.hasMove();
    for (const [name, ...headings] of [
      ["New game", "New game", "Replace the game in progress?"],
      ["Undo", "Make this game practice?"],
      ["Hint", "Make this game practice?"],
    ]) {
      await button(you, name).focus();
      for (const heading of headings) {
        for (let repeats = 0; repeats < 4; repeats += 1) await keyboard.down("Enter");
        await keyboard.up("Enter");
        await you.sees("dialog[open] h2", heading);
      }
      await keyboard.press("Enter");
      await you.sees(".toolbar :focus", name);
      assert.equal(await you.stored("kingrace.game"), UNDER_WAY["kingrace.game"]);
    }
  });

  it("that doubles a click or a tap is taken as none", async (t) => {
    const stored = storedGame({
      fen: ONE_STEP_TO_WIN,
      moves: ["g7g6", "a5a4", "g6g7", "a4a3", "g7g8"],
    });
    const options = { stored, viewport: { width: 375, height: 553 }, hasTouch: true, haste: 1 };
    const you = await visit(t, browser, site.url, options);
    const { mouse, touchscreen, keyboard } = you.page;
    await you.hasMove();
    const click = (x, y) => mouse.dblclick(x, y);
    const tap = (x, y) => touchscreen.tap(x, y).then(() => touchscreen.tap(x + 4, y - 4));
    for (const double of [click, tap]) {
      for (const opener of ["Your record", "New game", "Rules and tips"]) {
        await double(...(await centreOf(button(you, opener))));
        assert.deepEqual(await you.openDialogs(), [opener]);
        await keyboard.press("Escape");
      }
    }
    // Play again takes the place of Return.
    await button(you, "Kg6").press("Enter");
    await click(...(await centreOf(button(you, "Return"))));
    await you.sees("#status", "You win");
    await you.hasMove();
    assert.equal(await you.stored("kingrace.game"), stored["kingrace.game"]);

    // Start lies over the toolbar.
    await you.press("New game");
    await you.page.locator(".toolbar").evaluate((toolbar) => {
      toolbar.addEventListener("click", () => (toolbar.dataset.pressed = "yes"));
    });
    await you.startsGame(async () => click(...(await centreOf(button(you, "Start")))));
    assert.equal(await you.page.locator(".toolbar").getAttribute("data-pressed"), null);
  });
});

for (const [name, { url }] of Object.entries({ server, site })) {
  it(`forgets a failure of the ${name} once Hint or PGN works, and never hides a win`, async (t) => {
    const you = await visit(t, browser, url, { stored: ABOUT_TO_WIN });
    await you.hasMove();
    /** @param {string} control */
    const fail = async (control) => {
      const mend = await you.interrupt("fails");
      await you.press(control);
      await you.sees("#status", "does not answer");
      await mend();
    };
    for (const again of ["PGN", "Try again"]) {
      await fail("PGN");
      assert.match(await you.download(again), /unterminated/);
      await you.sees("#status", "Your move");
    }
    for (const again of ["Hint", "Try again"]) {
      await fail("Hint");
      await you.press(again);
      await you.sees("#status", "Hint: K");
    }

    await you.interrupt("fails");
    await you.move("g7g8");
    await you.sees("#status", /You win.*crossed the finish line.*Play again/s);
    await you.press("PGN");
    await you.sees("#status", /You win.*does not answer.*Try again/s);
  });
}

it("starts the new game that was chosen, after a failure", async (t) => {
  const you = await visit(t, browser, server.url, { stored: UNDER_WAY });
  await you.hasMove();
  const mend = await you.interrupt("fails");
  await you.chooseGame("Drawless", "Jogger", "Black");
  await you.press("Start");
  await you.press("Replace it");
  await you.sees("#announcements", "does not answer");
  await mend();
  await you.startsGame(() => you.press("Try again"));
  const { variant, level, colour } = await you.game();
  assert.deepEqual([variant, level, colour], ["drawless", "jogger", "black"]);
});

describe("while the engine is slow", () => {
  it("Start, Hint and PGN show that they wait, and the old game takes no move", async (t) => {
    const you = await visit(t, browser, server.url, { stored: ABOUT_TO_WIN });
    await you.chooseGame("White");
    let release = await you.interrupt("waits");
    await you.press("Start");
    await you.sees("#status.waiting", "Starting the game");
    assert.equal(await you.page.locator(".movable").count(), 0);
    await you.square("g7").dragTo(you.square("g8"));
    assert.deepEqual(await you.sans(), []);
    await you.startsGame(release);

    release = await you.interrupt("waits");
    await you.press("Hint");
    await you.press("PGN");
    await you.sees("#status.waiting", /Looking for a hint.*Counts/);
    assert.equal(await you.page.locator(".toolbar .waiting[aria-disabled=true]").count(), 2);
    await release();
    await you.sees("#status:not(.waiting)", /Hint: .*Practice/);
    await you.sees("#download:not(.waiting)", "PGN");
  });

  it("Undo shows that it waits, and a move made meanwhile is played", async (t) => {
    const stored = storedGame({ moves: ["h2h3", "a2a3"], practice: true });
    const you = await visit(t, browser, site.url, { stored });
    await you.hasMove();
    const release = await you.interrupt("waits");
    await you.press("Undo");
    await you.sees("#status.waiting", "Taking your move back");
    await you.square("h2").dragTo(you.square("g3"));
    await you.sees("#status.waiting", "Playing h2 to g3");
    await release();
    await you.seesPiece("K", "g3");
    await you.hasMove();
    assert.equal((await you.sans())[0], "Kg3");
  });

  it("a look back outlasts the reply, and Return leaves the focus on the board", async (t) => {
    const you = await visit(t, browser, server.url, { stored: UNDER_WAY });
    await you.hasMove();
    const release = await you.interrupt("waits");
    await you.move("h3h4");
    await you.press("Kh3");
    await button(you, "Return").focus();
    await release();
    await you.hasMove();
    await you.sees("#status", "Looking back: Learner has moved");
    await you.seesPiece("K", "h3");
    await you.page.keyboard.press("Enter");
    await you.seesPiece("K", "h4");
    assert.equal(await you.page.locator("#board :focus").count(), 1);
  });
});
