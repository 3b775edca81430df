/** What axe-core finds in each page, and what a screen reader is told. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";

import { audit } from "./audit.js";
import { launch } from "./browsers.js";
import { kingrace, scratchFolder, startServer, startSite } from "./hosts.js";
import { ONE_STEP_TO_WIN, storedGame, visit } from "./visitor.js";

const folder = scratchFolder();
const [games, report] = ["games.csv", "report.html"].map((name) => join(folder, name));
kingrace("match", "runner", "jogger", "--pairs", "20", "--out", games, "--html", report);

const hosts = [launch(), startServer("--games", games), startSite()];
const [browser, server, site] = await Promise.all(hosts);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

for (const [colorScheme, url] of [
  ["light", new URL(".", server.url).href],
  ["dark", site.url],
]) {
  it(`finds nothing serious in the game or its dialogs, in ${colorScheme} colours`, async (t) => {
    const fen = "7k/6pp/8/1B6/8/8/4K3/8 w - - 0 1";
    const stored = storedGame({ variant: "drawless", fen, moves: ["e2c4", "h7h6"] });
    const you = await visit(t, browser, url, { stored, colorScheme });
    await you.move("c4c6");
    await audit(you.page);
    for (const opener of ["New game", "Your record", "Rules and tips"]) {
      await you.press(opener);
      await audit(you.page);
      if (opener !== "Rules and tips") await you.press("Close");
    }
    await you.page.getByRole("link", { name: "Try an Escort" }).click();
    await you.sees("dialog[open]", "Practise a position");
    await audit(you.page);
  });
}

it("finds nothing serious in the replay page", async (t) => {
  const you = await visit(t, browser, server.url);
  await you.sees("#games-count", "40 games");
  await audit(you.page);
  const scores = [30, -20].map((value) => ({ kind: "centipawns", value }));
  await you.replayAltered(`${server.url}#row=1&ply=2`, { scores });
  await you.sees("#scores", "Black");
  await audit(you.page);
  await you.press("End");
  await you.sees("#announcements", /wins|Draw/);
});

it("finds nothing serious in a report", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(report).href);
  await audit(page);
});

it("announces each move and the result once, in order", async (t) => {
  const stored = storedGame({ fen: ONE_STEP_TO_WIN.replace("6K1/8", "8/6K1") });
  const you = await visit(t, browser, site.url, { stored });
  await you.hasMove();
  const heard = await you.page.getByRole("log").evaluateHandle((log) => {
    const texts = [];
    const note = ({ addedNodes }) => addedNodes.forEach((node) => texts.push(node.textContent));
    new MutationObserver((changes) => changes.forEach(note)).observe(log, { childList: true });
    return texts;
  });
  await you.move("g6g7");
  await you.move("g7g8");
  await you.sees("#status", "You win");
  const expected = [
    /^White king g6 to g7/,
    /^Learner is thinking/,
    /^Black king a5 to/,
    /^Your move/,
    /^White king g7 to g8/,
    /^You win!: White's king crossed the finish line/,
    /^For your record: Counted/,
  ];
  const texts = await heard.jsonValue();
  assert.equal(texts.length, expected.length, texts.join("\n"));
  expected.forEach((pattern, index) => assert.match(texts[index], pattern));
});
