/** The static site on a phone, in Chromium, Firefox and WebKit: touch, and what fits the screen. */

import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";

import { kingrace, nativeMove, startServer, startSite } from "./hosts.js";
import { Phone, startChromium } from "./phone.js";
import { CROWDED, SWEEP, TIGHTEST, checkChoices, checkFit } from "./sizes.js";
import { storedGame } from "./visitor.js";
import { startFirefox, startWebKit } from "./webdriver.js";

const [server, site] = await Promise.all([startServer(), startSite()]);
after(() => Promise.all([server.stop(), site.stop()]));

for (const [name, start] of [
  ["Chromium", startChromium],
  ["Firefox", startFirefox],
  ["WebKit", startWebKit],
]) {
  describe(`a phone with ${name}`, () => {
    /** @type {Phone} */
    let you;
    before(async () => (you = new Phone(await start(), site.url)));
    afterEach(async () => assert.deepEqual((await you.seen()).errors, []));
    after(() => you?.screen.close());

    it("plays a whole game by taps and drags, and keeps its result", async () => {
      await you.open({});
      await you.tap("#new-game");
      await you.tap("#side-field label", "White");
      await you.tap("dialog[open] button", "Start");
      await you.sees("#board :focus");
      while (await you.hasMove()) {
        const game = await you.game();
        const uci = await nativeMove(server, game, "runner", 1);
        await (game.moves.length % 4 === 0 ? you.move(uci) : you.drag(uci));
        await you.sees(`#moves button[value="${game.moves.length + 1}"]`);
      }
      // WebKitGTK's driver has no touch, and makes the same gestures with a mouse.
      const { errors, pointers } = await you.seen();
      if (name !== "WebKit") assert.deepEqual([...new Set(pointers)], ["touch"]);
      assert.deepEqual(errors, []);

      const sans = await you.texts("#moves button");
      assert.equal(kingrace("show", "--moves", sans.join(" ")).result, "1-0");
      const { variant, moves, seed } = await you.game();
      for (let ply = 1; ply < moves.length; ply += 2) {
        const line = { variant, moves: moves.slice(0, ply) };
        assert.equal(moves[ply], await nativeMove(server, line, "learner", seed));
      }
      await you.open();
      await you.sees("#status", "You win!Counted");
      await you.tap("#show-record");
      await you.sees(".record tr", "Learner100$");
    });

    it("takes a tap that slips as a tap, on a Decoy's pawn and over a square's edge", async () => {
      await you.open(storedGame({ variant: "drawless", fen: "7k/6pp/8/8/4P3/3K4/8/8 w - - 0 1" }));
      const slip = (x, y, pixels) =>
        you.screen.touch([0, pixels / 2, pixels].map((step) => [Math.round(x + step), y]));
      const [king, [, y]] = [await you.sees("[data-square=d3]"), await you.square("d3")];
      await slip(king.right - 3, y, 8);
      await you.sees(".selected[data-square=d3]");
      await slip(...(await you.square("e4")), 8);
      await you.sees("#moves", "De4");

      await you.hasMove();
      await you.tap("[data-square=e4]");
      const [x, above] = await you.square("e5");
      await slip(x - 12, above, 24);
      await you.sees("#moves", "Ke5");
    });

    it("fits every size without scrolling, with a result and a row of moves", async () => {
      await you.open(storedGame({ fen: "8/k5K1/8/8/8/8/8/8 w - - 0 1", moves: ["g7g8", "a7a6"] }));
      await you.sees("#status", "last reply did not follow");
      await checkFit(you.screen, SWEEP);
    });

    it("fits the longest statuses into the smallest windows", async () => {
      const fen = "8/8/8/8/7K/8/4k3/R7 b - - 0 1";
      await you.open(storedGame({ variant: "drawless", level: "champion", fen, moves: ["e2e1"] }));
      const fits = async (words) => {
        await you.sees("#status", words);
        await checkFit(you.screen, [...TIGHTEST, ...CROWDED]);
        await you.screen.setViewportSize({ width: 360, height: 640 });
      };
      await fits("One move to survive");
      await you.move("h4g6");
      await fits("never castles");
      await you.move("h4h5");
      await fits("Champion wins");
      await you.screen.evaluate(() => {
        Worker.prototype.postMessage = function () {
          this.dispatchEvent(new Event("error"));
        };
      });
      await you.tap("#download");
      await fits("does not answer");
    });

    it("gives a tall phone a board of its full width, and controls beside it sideways", async () => {
      await you.open({});
      await you.screen.setViewportSize({ width: 390, height: 844 });
      const board = await you.sees("#board");
      assert.equal(board.width, 390);
      assert.ok((await you.sees(".toolbar")).top >= board.bottom);
      await you.screen.setViewportSize({ width: 844, height: 390 });
      assert.ok((await you.sees(".toolbar")).left >= (await you.sees("#board")).right);
    });

    it("opens the rules of a game at their start", async () => {
      await you.open(storedGame({ variant: "drawless" }));
      const scroll = (pixels) =>
        you.screen.evaluate((by) => {
          const rules = document.getElementById("rules");
          rules.scrollBy(0, by);
          return rules.scrollTop;
        }, pixels);
      await you.screen.evaluate(() => {
        const note = ({ target }) => target.toggleAttribute("data-unfolded", target.open);
        addEventListener("toggle", note, { capture: true });
      });
      await you.tap("#show-rules");
      await you.tap("summary", "Racing Kings");
      await you.sees("#rules-racingkings[data-unfolded]");
      assert.ok((await scroll(9999)) > 0);
      await you.tap("summary", "Drawless");
      await you.sees("#rules-drawless[data-unfolded]");
      assert.equal(await scroll(0), 0);
      assert.ok((await scroll(9999)) > 0);
      await you.tap("dialog[open] [data-closes]");
      await you.screen.evaluate(() => document.getElementById("show-rules").click());
      assert.equal(await scroll(0), 0);
    });

    it("keeps the choices of a new game in sight at every size", async () => {
      await you.open(storedGame({ moves: ["h2h3", "a2a3"] }));
      await you.tap("#new-game");
      await you.sees("dialog[open] p", "replaces the game in progress");
      await checkChoices(you.screen, SWEEP);
    });
  });
}
