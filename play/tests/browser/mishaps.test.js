/** Slips and failures that must neither lose a game nor miscount one. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";

import { canTap, launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { ONE_STEP_TO_WIN, storedGame, visit } from "./visitor.js";

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const UNDER_WAY = storedGame({ moves: ["h2h3", "a2a3"] });

/** @param {import("playwright-core").Locator} part */
async function centreOf(part) {
  const { x, y, width, height } = await part.boundingBox();
  return [x + width / 2, y + height / 2];
}

for (const [name, { url }] of Object.entries({ server, site })) {
  describe(`the record and the tag, from the ${name}`, () => {
    it("agree when a finished game is undone, and when the next begins", async (t) => {
      const tallies = { "racingkings/learner": { wins: 2, draws: 0, losses: 1 } };
      const record = JSON.stringify({ format: 1, tallies, last_seed: 5 });
      const stored = { ...storedGame({ fen: ONE_STEP_TO_WIN }), "kingrace.record": record };
      const you = await visit(t, browser, url, { stored });
      await you.move("g7g8");
      await you.sees("#status", /You win.*Counted/);
      await you.page.reload();
      assert.deepEqual(await you.record("Racing Kings", "Learner"), [3, 0, 1]);
      for (const detail of ["left your record", "You play White"]) {
        await you.press("Undo");
        await you.sees("#status", new RegExp(`Practice.*${detail}`));
        await you.move("g7g8");
        assert.deepEqual(await you.record("Racing Kings", "Learner"), [2, 0, 1]);
      }

      await you.startsGame(() => you.press("Play again"));
      await you.sees(".tag", "Practice");
      const { fen, moves, practice } = await you.game();
      assert.deepEqual([fen, moves, practice], [ONE_STEP_TO_WIN, [], true]);
      await you.newGame();
      await you.sees(".tag", "Counts");
    });

    it("stay with the game in progress until “Try it” is confirmed", async (t) => {
      const you = await visit(t, browser, url, { stored: UNDER_WAY });
      await you.hasMove();
      const tryIt = async () => {
        await you.press("Rules and tips");
        await you.page.getByRole("link", { name: "Try it" }).click();
        await you.press("Start");
      };
      await tryIt();
      await you.press("Keep my game");
      assert.equal(await you.stored("kingrace.game"), UNDER_WAY["kingrace.game"]);
      await tryIt();
      await you.startsGame(() => you.press("Replace it"));
      await you.seesPiece("K", "g7");
      await you.sees(".tag", "Practice");
    });
  });

  it(`takes a double click or tap as one, from the ${name}`, async (t) => {
    const viewport = { width: 375, height: 553 };
    const options = { stored: UNDER_WAY, viewport, hasTouch: true, haste: 1 };
    const you = await visit(t, browser, url, options);
    const { mouse, touchscreen, keyboard } = you.page;
    const button = (name) => you.page.getByRole("button", { name, exact: true });
    await you.hasMove();
    const click = (x, y) => mouse.dblclick(x, y);
    const tap = (x, y) => touchscreen.tap(x, y).then(() => touchscreen.tap(x + 4, y - 4));
    for (const double of canTap ? [click, tap] : [click]) {
      for (const opener of ["Your record", "New game", "Rules and tips"]) {
        await double(...(await centreOf(button(opener))));
        assert.deepEqual(await you.openDialogs(), [opener]);
        await keyboard.press("Escape");
      }
    }
    // Start lies over the toolbar.
    await you.press("New game");
    await you.page.locator(".toolbar").evaluate((toolbar) => {
      toolbar.addEventListener("click", () => (toolbar.dataset.pressed = "yes"));
    });
    await you.startsGame(async () => mouse.dblclick(...(await centreOf(button("Start")))));
    assert.equal(await you.page.locator(".toolbar").getAttribute("data-pressed"), null);
  });

  describe(`after a failure of the ${name}`, () => {
    it("forgets it once Hint or PGN works, by either button", async (t) => {
      const you = await visit(t, browser, url, { stored: storedGame({ fen: ONE_STEP_TO_WIN }) });
      await you.hasMove();
      /** @param {string} button */
      const fail = async (button) => {
        const mend = await you.interrupt("fails");
        await you.press(button);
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
    });

    it("starts the new game that was chosen", async (t) => {
      const you = await visit(t, browser, url, { stored: UNDER_WAY });
      await you.hasMove();
      const mend = await you.interrupt("fails");
      await you.chooseGame("Drawless", "Jogger", "Black");
      await you.press("Start");
      await you.sees("#announcements", "does not answer");
      await mend();
      await you.startsGame(() => you.press("Try again"));
      const { variant, level, colour } = await you.game();
      assert.deepEqual([variant, level, colour], ["drawless", "jogger", "black"]);
    });

    it("shows that a hint is on its way", async (t) => {
      const you = await visit(t, browser, url, { stored: storedGame({ fen: ONE_STEP_TO_WIN }) });
      await you.hasMove();
      const release = await you.interrupt("waits");
      await you.press("Hint");
      await you.sees("#status", /Looking for a hint.*Counts/);
      assert.ok(await you.page.locator("#hint").isDisabled());
      await release();
      await you.sees("#status", /Hint: K.*Practice/);
    });
  });
}
