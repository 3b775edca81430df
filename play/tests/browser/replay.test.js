/** `kingrace play --games` */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";

import { launch } from "./browsers.js";
import { kingrace, scratchFolder, startServer } from "./hosts.js";
import { SWEEP, TIGHTEST, checkFit, checkSizes } from "./sizes.js";
import { visit } from "./visitor.js";

const MARKUP = "<b>bold</b>";

const file = join(scratchFolder(), "games.csv");
kingrace("match", `racer:name=${MARKUP}`, "random", "--pairs", "3", "--out", file);

const longFile = join(scratchFolder(), "long.csv");
kingrace("match", "racer", "random", "--pairs", "90", "--out", longFile);

const [browser, server, long] = await Promise.all([
  launch(),
  ...[file, longFile].map((games) => startServer("--games", games)),
]);
after(() => Promise.all([browser.close(), server.stop(), long.stop()]));

const [header, ...rows] = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((row) => row.split(","));

it("lists a run's games, steps through one, and plays on from it", async (t) => {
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

/** Runs in the page: names each label in which the temperature is not drawn whole. */
function labelsCutShort() {
  const isWhole = (name) =>
    [...name.children].some((part) => {
      const { right, width } = part.getBoundingClientRect();
      const fits =
        right <= name.getBoundingClientRect().right + 0.5 && part.scrollWidth <= width + 1;
      return fits && /(60|120)/.test(part.textContent);
    });
  const names = [...document.querySelectorAll(".name")];
  return names.filter((name) => !isWhole(name)).map((name) => name.textContent);
}

it("shows the part in which two long labels differ, at their end or in their middle", async (t) => {
  const you = await visit(t, browser, server.url);
  for (const rest of ["", ",weights=tuned/racingkings.toml"]) {
    const [white, black] = [60, 120].map((it) => `engine:nodes=100,temperature=${it}${rest}`);
    await you.replayAltered(`${server.url}#row=1`, { row: { white, black } });
    for (const label of [white, black]) await you.sees(".name", label);
    await checkSizes(you.page, [...TIGHTEST, [390, 844], [1280, 800]], labelsCutShort);
  }
});

it("lets neither a game's number nor a filter empty the other's list", async (t) => {
  const you = await visit(t, browser, long.url);
  const number = you.page.getByRole("spinbutton", { name: "Game" });
  await number.fill("999");
  await you.sees("#games-count", /^0 games/);
  await you.page.getByRole("combobox", { name: "Player" }).selectOption("racer");
  await you.sees("#games-count", "180 games");
  await you.sees("#games-caption", "Played by racer");
  assert.equal(await number.inputValue(), "");

  await you.page.goto(`${long.url}#result=none`);
  await you.sees("#games-count", /^0 games/);
  await number.fill("170");
  await number.press("Enter");
  await you.sees("#title", "Game 170");
});

it("keeps its place in the list over Back and reopening, and finds a linked game's", async (t) => {
  const you = await visit(t, browser, long.url);
  const { page } = you;
  const standsAt = async (game) => {
    await you.sees("dialog[open] [aria-current=true] a:focus", new RegExp(`^${game}$`));
    const [link, body] = await Promise.all(
      ["a:focus", "#games-body"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(link.y > body.y && link.y + link.height < body.y + body.height);
  };
  await you.sees("#games-count", "page 1 of 4");
  await you.press("Later");
  await page.getByRole("link", { name: "90", exact: true }).click();
  await you.sees("#title", "Game 90");
  await page.goBack();
  await standsAt(90);

  const scrolled = () => page.locator("#games-body").evaluate(({ scrollTop }) => scrollTop);
  const before = await scrolled();
  await you.press("Close");
  await page.locator("#show-games").click();
  assert.equal(await scrolled(), before);

  await page.keyboard.type("3");
  await you.sees("#games-count", /^1 game/);
  await page.keyboard.press("Enter");
  await you.press("Game 3");
  await standsAt(3);
  for (const [game, order] of [
    [175, ""],
    [120, "longest"],
    [61, "shortest"],
  ]) {
    await page.goto(`${long.url}#game=${game}&order=${order}`);
    await you.press(`Game ${game}`);
    await standsAt(game);
  }
});

it("keeps its game and ply over a reload and Back", async (t) => {
  const you = await visit(t, browser, `${server.url}#game=2&ply=3`);
  const { page } = you;
  // The page may be gone before it can answer.
  const back = () => page.evaluate(() => history.back()).catch(() => {});
  await you.sees("#status", "Ply 3 of");
  await you.press("Next");
  await page.waitForURL(/#ply=4&row=2$/);
  await page.reload();
  await you.sees("#status", "Ply 4 of");
  assert.deepEqual(await you.openDialogs(), []);

  await you.press("Game 2");
  await page.getByRole("link", { name: "5", exact: true }).click();
  await you.sees("#title", "Game 5");
  await back();
  await you.sees("#status", "Ply 4 of");
  await you.press("Next");
  await page.getByRole("link", { name: "Play from here" }).click();
  await you.sees("dialog[open]", "Practise a position");
  await back();
  await you.sees("#status", "Ply 5 of");
  await you.sees("#title", "Game 2");
});

it("says when its address names a game or a ply that is missing", async (t) => {
  const you = await visit(t, browser, `${server.url}#row=1&ply=9999`);
  await you.sees("#status", `ends at ply ${rows[0][header.indexOf("plies")]}`);
  for (const [hash, words] of [
    ["#row=7", "only 6 games"],
    ["#row=0", "no row “0”"],
    ["#game=70", "no game “70”"],
  ]) {
    await you.page.goto(server.url + hash);
    await you.sees("#announcements", words);
    await you.sees("#status", words);
    assert.ok(await you.page.locator("#board").isHidden());
  }
});

it("lists a player's wins or losses, and says when they leave the linked game out", async (t) => {
  const numbersOf = (winner) =>
    rows.flatMap((row) => {
      const side = { "1-0": "white", "0-1": "black" }[row[header.indexOf("result")]];
      return row[header.indexOf(side)] === winner ? row[header.indexOf("game")] : [];
    });
  const won = numbersOf(MARKUP);
  assert.ok(won.length > numbersOf("random").length);
  const you = await visit(t, browser, server.url);
  const { page } = you;
  const listed = async (numbers) => {
    await you.sees("#games-count", new RegExp(`^${numbers.length} game`));
    assert.deepEqual(await page.locator("#games a").allTextContents(), numbers);
  };
  await page.getByLabel("Won by").selectOption("random");
  await listed(numbersOf("random"));
  await page.getByLabel("Won by").selectOption("");
  await page.getByLabel("Lost by").selectOption("random");
  await listed(won);
  await page.waitForURL(/#loser=random$/);
  await page.reload();
  await listed(won);
  assert.equal(await page.getByLabel("Lost by").inputValue(), "random");

  await page.goto(`${server.url}#row=${won[0]}&winner=random`);
  await you.sees("#status", `Game ${won[0]} is shown, but the list's filters leave it out`);
});

it("charts both players' scores from White's side, if the game has any", async (t) => {
  const you = await visit(t, browser, server.url);
  const chart = you.page.locator("#scores");
  const estimate = (value) => ({ kind: "centipawns", value });
  const forced = [
    { kind: "win-in", value: 9 },
    { kind: "loss-in", value: 8 },
  ];
  const scores = [null, ...[50, 200, -100].map(estimate), ...forced];
  await you.replayAltered(`${server.url}#row=1&ply=4`, { scores });
  await you.sees("#scores", "White +2.00Black +1.00");
  const path = (name) => chart.locator(`path.${name}`).getAttribute("d");
  assert.equal(await path("by-white"), "M3 -1L5 -1h0");
  assert.equal(await path("by-black"), "M2 0.25L4 -0.5L6 -1h0");
  assert.equal(await path("marker"), "M4 -1v2");
  await checkFit(you.page, SWEEP);
  await you.press("End");
  await you.sees("#scores", "White +M9Black +M8");
  await chart.getByRole("img").click({ position: { x: 1, y: 20 } });
  await you.sees("#status", "Ply 0 of");

  await you.page.goto(`${server.url}#row=2`);
  await you.sees("#title", "Game 2");
  assert.ok(await chart.isHidden());
});

it("replays a variant with switches, and does not offer to play it by other rules", async (t) => {
  const you = await visit(t, browser, server.url);
  const row = { variant: "drawless", rules: "drawless:escort=off" };
  await you.replayAltered(`${server.url}#row=1`, { row, offered_as: null });
  await you.sees("#status", "The rules are drawless:escort=off");
  assert.ok(await you.page.getByText("Play from here").isHidden());
  await you.press("Next");
  await you.sees("#status", "Ply 1 of");
});
