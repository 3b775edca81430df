/** Links to a game and to a position. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";

import { launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { storedGame, visit } from "./visitor.js";

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const UNDER_WAY = storedGame({ moves: ["h2h3", "a2a3"] });

for (const [name, { url }] of Object.entries({ server, site })) {
  /** @param {Record<string, string>} fields */
  const link = (fields) => `${url}?${new URLSearchParams(fields)}`;

  describe(`a link to the ${name}`, () => {
    it("opens the variant that it names, and asks if that would end a game", async (t) => {
      const you = await visit(t, browser, link({ variant: "drawless" }));
      await you.sees("#title", "Drawless");
      await you.move("e2e4");
      await you.hasMove();
      await you.page.goto(link({ variant: "Racing Kings" }));
      await you.sees("dialog[open]", "replaces the game in progress");
      assert.ok(await you.page.getByRole("radio", { name: "Racing Kings" }).isChecked());
      assert.equal((await you.game()).moves.length, 2);
    });

    it("shows its game and board, and stays until the player has chosen", async (t) => {
      const fen = "7k/6pp/8/1B6/8/8/4K3/8 b - - 0 1";
      const address = link({ variant: "Drawless", fen });
      const you = await visit(t, browser, address);
      await you.sees("dialog[open]", /Drawless.*You play Black/);
      assert.equal(you.page.url(), address);
      await you.page.reload();
      const board = you.page.getByRole("img", { name: "white king e2, white bishop b5" });
      await board.waitFor();
      assert.equal(await board.locator(".figure").count(), 5);
      await you.startsGame(() => you.press("Start"));
      await you.page.waitForURL(url);
      const game = await you.game();
      assert.deepEqual([game.variant, game.fen, game.colour], ["drawless", fen, "black"]);
      assert.ok(await you.hasMove());
    });

    it("says why it cannot be played, and leaves the game alone", async (t) => {
      const you = await visit(t, browser, url, { stored: UNDER_WAY });
      const over = { variant: "drawless", fen: "7k/8/8/8/8/8/8/Q7 w - - 0 1" };
      for (const [fields, words] of [
        [over, /already over.*Black captured White's king/],
        [{ variant: "<b>atomic" }, /no variant "<b>atomic"/],
        [{ fen: "8/8 w" }, /start position is refused/],
      ]) {
        await you.page.goto(link(fields));
        await you.sees("dialog[open]", words);
        await you.press("OK");
        await you.page.waitForURL(url);
        assert.equal(await you.stored("kingrace.game"), UNDER_WAY["kingrace.game"]);
      }
    });
  });
}
