/** `kingrace play --games` */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, it } from "node:test";

import { kingrace, startServer } from "./hosts.js";
import { launch, visit } from "./visitor.js";

const MARKUP = "<b>bold</b>";

const folder = mkdtempSync(join(tmpdir(), "kingrace-"));
const file = join(folder, "games.csv");
kingrace("match", `racer:name=${MARKUP}`, "random", "--pairs", "3", "--out", file);

const [browser, server] = await Promise.all([launch(), startServer("--games", file)]);
after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

it("lists a run's games, steps through one, and plays on from it", async (t) => {
  const [header, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const cell = (/** @type {string} */ column) => rows[3][header.indexOf(column)];
  const you = await visit(t, browser, server.url);
  const { page } = you;
  await page.getByRole("link", { name: "4", exact: true }).click();
  await you.sees("#title", "Game 4");
  assert.equal(await page.locator("#games tr").count(), 6);
  assert.equal((await you.sans()).length, Number(cell("plies")));

  await you.press("End");
  await you.sees("#status", `${cell("result")} ${cell("termination")}`);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await you.sees("#status", `Ply 1 of ${cell("plies")}`);

  await page.getByRole("link", { name: "Play from here" }).click();
  await you.startsGame(() => you.press("Start"));
  const [first] = cell("moves").split(" ");
  const { fen, practice } = await you.game();
  assert.equal(fen, kingrace("show", "--fen", cell("start_fen"), "--moves", first).fen);
  assert.ok(practice);
});

it("shows a player's label as text", async (t) => {
  const you = await visit(t, browser, server.url);
  for (const part of ["#games td", "#filters option", ".player"]) await you.sees(part, MARKUP);
  assert.equal(await you.page.locator("b").count(), 0);
});
