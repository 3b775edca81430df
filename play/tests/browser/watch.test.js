/** `kingrace watch` */

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { audit } from "./audit.js";
import { launch } from "./browsers.js";
import { kingrace, scratchFolder, startRun, startWatcher } from "./hosts.js";
import { visit } from "./visitor.js";

const MARKUP = "<b>new</b>";

const folder = scratchFolder();
const file = join(folder, "test.csv");
/** Its bounds are close together, so it takes some hundreds of pairs to pass. */
const test = ["match", `racer:name=${MARKUP}`, "random", "--sprt", "0,2", "--out", file];

const [browser, watcher] = await Promise.all([launch(), startWatcher(folder)]);
after(() => Promise.all([browser.close(), watcher.stop()]));

/** @returns {Record<string, string>[]} The rows that have their line end. */
function storedGames() {
  const lines = readFileSync(file, "utf8").split("\n").slice(0, -1);
  const [header, ...rows] = lines.map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}

async function playAndKill() {
  const run = startRun(...test, "--threads", "1");
  const exit = once(run, "exit");
  const bytes = () => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  while (bytes() < 4000 && run.exitCode === null) await pause(1);
  run.kill("SIGKILL");
  assert.deepEqual(await exit, [null, "SIGKILL"]);
}

it("watches a test through a kill to its verdict, and opens a position of it", async (t) => {
  const you = await visit(t, browser, watcher.url, { viewport: { width: 360, height: 740 } });
  const { page } = you;
  await you.sees("main", "no run here yet");

  await playAndKill();
  await page.getByRole("link", { name: "test.csv" }).click();
  const wholePairs = Math.floor(storedGames().length / 2);
  await you.sees("#watch", `${(2 * wholePairs).toLocaleString("en")} games`);
  await you.sees("#watch.unfinished", "there is no verdict yet");
  await you.sees("#watch", "nothing new for");
  await you.sees("h1", MARKUP);
  assert.match(await page.title(), /^LLR [+-]\d/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await audit(page);

  await page.getByRole("link", { name: "All games" }).focus();
  const { games, sprt } = kingrace(...test);
  assert.equal(sprt.verdict, "pass");
  await you.sees("#watch:not(.unfinished) .watch-badge", "Passed");
  await you.sees("#watch", `${games.toLocaleString("en")} games`);
  await you.sees("main", `+${sprt.llr.toFixed(2)}`);
  await you.sees("a:focus", "All games");

  const { game, plies, result, termination } = storedGames()[games - 1];
  await page.getByRole("link", { name: `Game ${game}, ply ${plies}` }).click();
  await you.sees("#title", `Game ${game}`);
  await you.sees("#status", `${result} ${termination}`);
  assert.equal((await you.sans()).length, Number(plies));
});

it("opens a position of a finished report at its ply, and says when it is cut off", async (t) => {
  const lost = join(scratchFolder(), "lost.csv");
  const players = ["engine:nodes=10", "engine:nodes=100"];
  const run = kingrace("match", ...players, "--pairs", "2", "--notes", "--explain", "--out", lost);
  const [{ game, ply }] = run.explanation.players[0].falls;
  const own = await startWatcher(lost);
  t.after(own.stop);
  const you = await visit(t, browser, own.url);
  await you.page
    .locator("h3 a", { hasText: `Game ${game}, ply ${ply}` })
    .first()
    .click();
  await you.sees("#title", `Game ${game}`);
  await you.sees("#status", `Ply ${ply} of`);

  await you.page.goBack();
  await you.sees("#watch", "Finished");
  await own.stop();
  await you.sees("#watch", "may be out of date");
});
