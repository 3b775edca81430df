/** What the browser keeps: the record and the game in progress. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, it } from "node:test";

import { launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { ONE_STEP_TO_WIN, Visitor, storedGame, visit } from "./visitor.js";

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const ABOUT_TO_WIN = storedGame({ fen: ONE_STEP_TO_WIN });

for (const [name, { url }] of Object.entries({ server, site })) {
  it(`opens a record and a game in format 1 whole, from the ${name}`, async (t) => {
    const values = JSON.parse(readFileSync(new URL("../data/storage-v1.json", import.meta.url)));
    const texts = Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]);
    const you = await visit(t, browser, url, { stored: Object.fromEntries(texts) });
    assert.deepEqual(await you.record("Racing Kings", "Jogger"), [3, 1, 2]);
    assert.deepEqual(await you.record("Drawless", "Champion"), [0, 7]);
    assert.deepEqual(await you.sans(), ["e4", "d5", "exd5"]);
    await you.sees(".player[data-colour=white]", "Runner");
    for (const [key, text] of texts) assert.equal(await you.stored(key), text);

    await you.move("d8d5");
    await you.hasMove();
    const game = await you.game();
    assert.equal(game.moves.length, 5);
    assert.deepEqual({ ...game, moves: game.moves.slice(0, 3) }, values["kingrace.game"]);
  });
}

for (const damaged of ['{"format":1,"tall', '{"format":1,"tallies":{"a":{"wins":"3"}}}']) {
  it(`sets the damaged record ${damaged} aside`, async (t) => {
    const earlier = { "kingrace.record.damaged.1": "earlier" };
    const stored = { ...ABOUT_TO_WIN, ...earlier, "kingrace.record": damaged };
    const you = await visit(t, browser, server.url, { stored });
    await you.sees("dialog[open]", "record is damaged");
    await you.press("OK");
    await you.move("g7g8");
    assert.deepEqual(await you.record("Racing Kings", "Learner"), [1, 0, 0]);
    assert.equal(await you.stored("kingrace.record.damaged.1"), "earlier");
    assert.equal(await you.stored("kingrace.record.damaged.2"), damaged);
  });
}

it("leaves a record from a newer release as it is", async (t) => {
  const newer = '{"format":2}';
  const stored = { ...ABOUT_TO_WIN, "kingrace.record": newer };
  const you = await visit(t, browser, server.url, { stored });
  await you.sees("dialog[open]", "newer kingrace");
  await you.press("OK");
  await you.move("g7g8");
  await you.sees("#status", "You win");
  assert.equal(await you.stored("kingrace.record"), newer);
});

it("sets aside a game with an illegal move", async (t) => {
  const stored = storedGame({ moves: ["h2h8"] });
  const you = await visit(t, browser, server.url, { stored });
  await you.press("OK");
  assert.ok(await you.hasMove());
  assert.equal(await you.stored("kingrace.game.damaged.1"), stored["kingrace.game"]);
});

it("shows one game in two tabs, and counts it once", async (t) => {
  const you = await visit(t, browser, server.url, { stored: ABOUT_TO_WIN });
  const other = new Visitor(await you.page.context().newPage());
  await other.page.goto(server.url);
  await other.hasMove();
  await you.move("g7g8");
  await other.sees("#status", "You win");
  assert.deepEqual(await other.record("Racing Kings", "Learner"), [1, 0, 0]);
});

it("keeps a move made while the server is away, and goes on when it is back", async (t) => {
  const you = await visit(t, browser, server.url);
  await you.hasMove();
  await you.page.route("**/api", (route) => route.abort());
  await you.move("h2h3");
  await you.seesPiece("K", "h3");
  await you.sees("#status", "does not answer");
  await you.page.unroute("**/api");
  await you.press("Try again");
  await you.hasMove();
  assert.equal((await you.game()).moves.length, 2);
});
