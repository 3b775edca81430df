/** Where the board and the controls sit on a phone and on a desk. */

import assert from "node:assert/strict";
import { after, it } from "node:test";

import { startServer } from "./hosts.js";
import { launch, visit } from "./visitor.js";

const [browser, server] = await Promise.all([launch(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

for (const [width, height] of [
  [390, 844],
  [844, 390],
  [1280, 800],
]) {
  it(`fits ${width}×${height} without scrolling, and takes taps`, async (t) => {
    const you = await visit(t, browser, server.url, {
      viewport: { width, height },
      hasTouch: true,
    });
    await you.hasMove();
    const { page } = you;
    const [board, controls] = await Promise.all(
      ["#board", ".toolbar"].map((part) => page.locator(part).boundingBox()),
    );
    if (height > width) {
      assert.equal(board.width, width);
      assert.ok(controls.y >= board.y + board.height);
    } else {
      assert.ok(controls.x >= board.x + board.width);
    }
    const extent = await page
      .locator("html")
      .evaluate((all) => [all.scrollWidth, all.scrollHeight]);
    assert.deepEqual(extent, [width, height]);
    await you.square("h2").tap();
    await you.square("h3").tap();
    await you.seesPiece("K", "h3");
  });
}
