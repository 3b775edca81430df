/** Links to a game and to a position. */

import assert from "node:assert/strict";
import { after, it } from "node:test";

import { launch } from "./browsers.js";
import { startServer, startSite } from "./hosts.js";
import { storedGame, visit } from "./visitor.js";

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const UNDER_WAY = storedGame({ moves: ["h2h3", "a2a3"] });

/** @type {(host: { url: string }, fields: Record<string, string>) => string} */
const link = ({ url }, fields) => `${url}?${new URLSearchParams(fields)}`;

it("opens the variant that it names, and asks if that would end a game", async (t) => {
  const you = await visit(t, browser, link(server, { variant: "drawless" }));
  await you.sees("#title", "Drawless");
  await you.move("e2e4");
  await you.hasMove();
  await you.page.goto(link(server, { variant: "Racing Kings" }));
  await you.sees("dialog[open]", "replaces the game in progress");
  assert.ok(await you.page.getByRole("radio", { name: "Racing Kings" }).isChecked());
  await you.page.keyboard.press("Enter");
  await you.press("Keep my game");
  assert.equal((await you.game()).moves.length, 2);
});

it("shows its game and board, and stays until the player has chosen", async (t) => {
  const fen = "7k/6pp/8/1B6/8/8/4K3/8 b - - 0 1";
  const address = link(site, { variant: "Drawless", fen });
  const you = await visit(t, browser, address);
  await you.sees("dialog[open]", /Drawless.*You play Black/);
  assert.equal(you.page.url(), address);
  await you.page.reload();
  const board = you.page.getByRole("img", { name: "white king e2, white bishop b5" });
  await board.waitFor();
  assert.equal(await board.locator(".figure").count(), 5);
  await you.startsGame(() => you.press("Start"));
  await you.page.waitForURL(site.url);
  const game = await you.game();
  assert.deepEqual([game.variant, game.fen, game.colour], ["drawless", fen, "black"]);
  assert.ok(await you.hasMove());
});

it("says why it cannot be played, and stays in the address until the next move", async (t) => {
  const viewport = { width: 320, height: 480 };
  const you = await visit(t, browser, server.url, { stored: UNDER_WAY, viewport });
  const drawless = (placement) => ({ variant: "drawless", fen: `${placement} w - - 0 1` });
  for (const [fields, words] of [
    [{ variant: "<b>atomic" }, /“<b>atomic” is not played here; choose racingkings or/],
    [{ variant: "w".repeat(300) }, /w…” is not played here/],
    [{ fen: "8/8 w" }, /start position is refused/],
    [drawless("7k/8/8/8/8/8/8/Q7"), /already over.*White has no king/],
    [drawless("4K3/8/8/k7/8/8/8/8"), /White's king already stands on the far rank, and/],
    [{ fen: "7K/k7/8/8/8/8/8/8 w - - 0 1" }, /already stands on the finish line/],
  ]) {
    await you.page.goto(link(server, fields));
    await you.sees("dialog[open]", words);
    const isWhole = (dialog) =>
      dialog.scrollWidth <= dialog.clientWidth && dialog.scrollHeight <= dialog.clientHeight;
    assert.ok(await you.page.locator("dialog[open]").evaluate(isWhole), String(words));
    await you.press("OK");
    await you.hasMove();
    assert.equal(you.page.url(), link(server, fields));
  }
  assert.equal(await you.stored("kingrace.game"), UNDER_WAY["kingrace.game"]);
  await you.move("h3h4");
  await you.page.waitForURL(server.url);
});

it("says what to try in each example of the rules, and asks before one ends a game", async (t) => {
  const you = await visit(t, browser, server.url, { stored: UNDER_WAY });
  const follow = async (name) => {
    await you.hasMove();
    await you.press("Rules and tips");
    await you.page.getByRole("link", { name }).click();
  };
  await follow("Try the last reply");
  await you.press("Start");
  await you.press("Keep my game");
  assert.equal(await you.stored("kingrace.game"), UNDER_WAY["kingrace.game"]);
  await follow("Try the last reply");
  await you.sees("dialog[open]", "Step onto the finish line");
  await you.press("Start");
  await you.press("Replace it");
  await you.sees("#status", /Practice.*Step onto the finish line/);

  await you.newGame("Drawless");
  for (const [name, task] of [
    ["Try an invasion", "Step onto the gold rank"],
    ["Try an Escort", "the square marked E"],
    ["Try a Decoy", "the pawn marked D"],
  ]) {
    await follow(name);
    await you.sees("dialog[open]", task);
    await you.press("Start");
    await you.sees("#status", task);
  }
});
