/** Where the board and the controls sit on a phone and on a desk. */

import assert from "node:assert/strict";
import { after, it } from "node:test";

import { canTap, launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { SWEEP, TIGHTEST, checkFit } from "./sizes.js";
import { storedGame, visit } from "./visitor.js";

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

it("fits every size without scrolling, with a result in the status", async (t) => {
  const stored = storedGame({ fen: "8/k5K1/8/8/8/8/8/8 w - - 0 1", moves: ["g7g8", "a7a6"] });
  const you = await visit(t, browser, server.url, { stored });
  await you.sees("#status", "last reply did not follow");
  await checkFit(you.page, SWEEP);
});

it("fits the longest statuses into the smallest windows, in the static site", async (t) => {
  const fen = "8/8/8/8/7K/8/4k3/R7 b - - 0 1";
  const stored = storedGame({ variant: "drawless", level: "champion", fen, moves: ["e2e1"] });
  const you = await visit(t, browser, site.url, { stored });
  await you.sees("#status", "One move to survive");
  await checkFit(you.page, TIGHTEST);
  await you.move("h4h6");
  await you.sees("#status", "never castles");
  await checkFit(you.page, TIGHTEST);
  await you.move("h4h5");
  await you.sees("#status", "Champion wins");
  await checkFit(you.page, TIGHTEST);
  await you.interrupt("fails");
  await you.press("PGN");
  await you.sees("#status", "does not answer");
  await checkFit(you.page, TIGHTEST);
});

it("gives a tall phone a board of its full width, and takes taps", async (t) => {
  const viewport = { width: 390, height: 844 };
  const you = await visit(t, browser, server.url, { viewport, hasTouch: true });
  await you.hasMove();
  const [board, controls] = await Promise.all(
    ["#board", ".toolbar"].map((part) => you.page.locator(part).boundingBox()),
  );
  assert.equal(board.width, viewport.width);
  assert.ok(controls.y >= board.y + board.height);
  for (const square of ["h2", "h3"].map((name) => you.square(name))) {
    await (canTap ? square.tap() : square.click());
  }
  await you.seesPiece("K", "h3");

  await you.page.setViewportSize({ width: 844, height: 390 });
  const beside = await you.page.locator(".toolbar").boundingBox();
  assert.ok(beside.x >= (await you.square("h1").boundingBox()).x);
});

it("opens the rules of a game at their start", async (t) => {
  const viewport = { width: 320, height: 480 };
  const stored = storedGame({ variant: "drawless" });
  const you = await visit(t, browser, server.url, { viewport, stored });
  const rules = you.page.locator("#rules");
  const seesStart = () =>
    you.page.waitForFunction(() => !document.getElementById("rules").scrollTop);
  await you.hasMove();
  await you.press("Rules and tips");
  await rules.getByText("Racing Kings", { exact: true }).click();
  await rules.getByText("Drawless", { exact: true }).click();
  await rules.getByText("somebody always wins").waitFor();
  await seesStart();
  await rules.getByText("Once the queens are off").scrollIntoViewIfNeeded();
  await you.press("Close");
  await you.press("Rules and tips");
  assert.equal(await rules.evaluate(({ scrollTop }) => scrollTop), 0);
});
