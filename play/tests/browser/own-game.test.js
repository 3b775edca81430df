/** Playing a game from a rules file against a ladder's levels, and other variants than the races. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { fileURLToPath } from "node:url";

import { audit } from "./audit.js";
import { launch } from "./browsers.js";
import { kingrace, nativeMove, startServer, startServerAt, startSite } from "./hosts.js";
import { SWEEP, checkFit } from "./sizes.js";
import { visit } from "./visitor.js";

/** @import { TestContext } from "node:test" */
/** @import { Visitor } from "./visitor.js" */

const [rules, ladder] = ["pocket.ini", "ladder.toml"].map((name) =>
  fileURLToPath(new URL(`../data/${name}`, import.meta.url)),
);
const GAME = ["--rules", rules, "--variant", "pocket"];

const [browser, server, site, chess960] = await Promise.all([
  launch(),
  startServer(...GAME, "--ladder", ladder),
  startSite("POCKET_SITE"),
  startServer("--variant", "chess960"),
]);
after(() => Promise.all([browser.close(), server.stop(), site.stop(), chess960.stop()]));

/**
 * Practises a position.
 * @param {TestContext} test
 * @param {string} url
 * @param {string} fen
 * @param {object} [options]
 */
async function sitAt(test, url, fen, options) {
  const you = await visit(test, browser, `${url}?${new URLSearchParams({ fen })}`, options);
  await you.sees("dialog[open]", "Practise a position");
  // A click here could be taken for the first half of a double click on the board.
  await you.startsGame(() => you.page.keyboard.press("Enter"));
  await you.hasMove();
  return you;
}

/** @type {(you: Visitor, name: string) => import("playwright-core").Locator} */
const inHand = ({ page }, name) => page.getByRole("button", { name: `${name}: ` });

/**
 * Plays the strongest level's moves to the end of the game.
 * @param {Visitor} you
 */
async function playOut(you) {
  while (await you.hasMove()) {
    const game = await you.game();
    const uci = await nativeMove(server, game, "level_5", 1);
    await you.move(uci);
    const promotion = you.page.locator(`dialog [value="${uci}"]`);
    if (await promotion.count()) await promotion.press("Enter");
    await you.page.locator(`#moves button[value="${game.moves.length + 1}"]`).waitFor();
  }
}

for (const [name, { url }] of Object.entries({ server, site })) {
  it(`plays a whole game with drops on a small board, from the ${name}`, async (t) => {
    const you = await visit(t, browser, url);
    await you.sees("#title", "pocket");
    await you.newGame("Level 1", "White");
    assert.equal(await you.page.getByRole("gridcell").count(), 30);
    await you.sees(".player[data-colour=white]", "3 checks left");
    await you.move("N@c3");
    await playOut(you);

    const sans = await you.sans();
    assert.equal(sans[0], "N@c3");
    assert.equal(kingrace("show", ...GAME, "--moves", sans.join(" ")).result, "1-0");
    await you.sees("#status", /You win.*(Black is checkmated|White has given enough checks)/);
    await you.page.reload();
    assert.deepEqual(await you.record("pocket", "Level 1"), [1, 0, 0]);
    assert.deepEqual(await you.sans(), sans);
    assert.match(await you.download("PGN"), /\[Black "level_1"\][^]*\[Rules ".*pieceDrops/);

    // The site's levels are the server's.
    const { variant, moves, seed } = await you.game();
    for (let ply = 1; ply < moves.length; ply += 2) {
      const line = { variant, moves: moves.slice(0, ply) };
      assert.equal(moves[ply], await nativeMove(server, line, "level_1", seed));
    }
  });
}

it("keeps its game apart from that of another site at the same origin", async (t) => {
  const you = await visit(t, browser, site.url);
  await you.move("N@c3");
  await you.hasMove();
  await you.page.goto(new URL("../kingrace/", site.url).href);
  await you.move("h2h3");
  await you.hasMove();
  await you.page.goto(site.url);
  await you.seesPiece("P", "a2");
  assert.equal((await you.sans())[0], "N@c3");
  assert.deepEqual(await you.openDialogs(), []);
  assert.equal(JSON.parse(await you.stored("kingrace.game")).moves[0], "h2h3");
});

it("starts afresh in an open tab when the server comes back with other levels", async (t) => {
  const first = await startServer(...GAME);
  t.after(first.stop);
  const you = await visit(t, browser, first.url);
  await you.hasMove();
  await first.stop();
  t.after((await startServerAt(new URL(first.url).port, "--ladder", ladder)).stop);
  await you.move("N@c3");
  await you.sees(".player .name", /^Level 1/);
  assert.deepEqual(await you.sans(), []);
});

it("takes a move back in the static site while a level is still thinking", async (t) => {
  const you = await visit(t, browser, site.url);
  const worker = await (await fetch(new URL("js/worker.js", site.url))).text();
  const endless = `addEventListener("message", ({ data }) => { while (data.includes("seed")); });`;
  const script = { contentType: "text/javascript", body: endless + worker };
  await you.page.context().route("**/worker.js", (route) => route.fulfill(script));
  await you.page.goto(site.url);
  await you.move("N@c3");
  await you.sees("#status", "Level 1 is thinking");
  await you.press("Undo");
  await you.press("Undo anyway");
  assert.ok(await you.hasMove());
  assert.deepEqual(await you.sans(), []);
});

describe("a piece in hand", () => {
  const FULL_HAND = "4k/p4/5/5/P4/K4[PPNBRSGp] w - - 3+3 0 1";

  it("is dropped by a drag, and by the keyboard", async (t) => {
    const you = await sitAt(t, server.url, FULL_HAND);
    await inHand(you, "pawn").dragTo(you.square("c6"));
    await you.sees("#status", "A pawn cannot be dropped on c6");
    await inHand(you, "pawn").dragTo(you.square("c2"));
    await you.seesPiece("P", "c2");
    await you.hasMove();
    await you.press("Undo");
    await you.hasMove();

    await you.square("a1").focus();
    for (const key of ["Tab", "Enter", "ArrowRight", "Enter"]) await you.page.keyboard.press(key);
    await you.seesPiece("G", "b1");
  });

  it("is dropped by taps, and fits every size", async (t) => {
    const viewport = { width: 360, height: 640 };
    const you = await sitAt(t, server.url, FULL_HAND, { viewport, hasTouch: true });
    await inHand(you, "knight").tap();
    assert.equal(await inHand(you, "knight").getAttribute("aria-pressed"), "true");
    assert.equal(await you.page.getByRole("gridcell", { name: "legal move" }).count(), 26);
    await audit(you.page);
    await checkFit(you.page, SWEEP);
    await you.square("c1").tap();
    await you.seesPiece("N", "c1");
  });
});

it("offers each promotion, and none where it is optional", async (t) => {
  const you = await sitAt(t, server.url, "5/PS3/5/4k/4p/K4[] w - - 3+3 0 1");
  for (const [move, button, letter] of [
    ["a5a6", "Piece G", "G"],
    ["b5b6", "Piece G", "G"],
    ["b5b6", "Do not promote", "S"],
  ]) {
    await you.move(move);
    await you.page.getByRole("button", { name: button }).press("Enter");
    await you.seesPiece(letter, move.slice(2));
    await you.hasMove();
    await you.press("Undo");
  }
  await you.move("a5b4");
  await you.sees("#status", /a5 to b4 is not allowed.*can go to a6\./);
});

it("has a rules sheet made from the rules", async (t) => {
  const you = await visit(t, browser, site.url);
  await you.hasMove();
  await you.press("Rules and tips");
  const sheet = await you.page.locator("#rules").innerText();
  for (const words of ["5 files and 6 ranks", "giving 3 checks", "dropped on ranks 2 to 5"]) {
    assert.ok(sheet.includes(words), sheet);
  }
  assert.doesNotMatch(sheet, /Racing Kings|Drawless/);
  await you.page.getByRole("img", { name: "From d4; moves or captures: c3 e3 c5 d5 e5" }).waitFor();
  await audit(you.page);
});

describe("Chess960", () => {
  it("begins each game at another start", async (t) => {
    const you = await visit(t, browser, chess960.url);
    const starts = new Set();
    for (const level of ["Learner", "Jogger"]) {
      await you.newGame(level, "White");
      starts.add((await you.game()).fen);
    }
    assert.equal(starts.size, 2);
  });

  it("tells castling from the king's step to the same square", async (t) => {
    const you = await sitAt(t, chess960.url, "4k3/pppppppp/8/8/8/8/8/5K1R w H - 0 1");
    for (const [move, san] of [
      ["f1h1", "O-O"],
      ["f1g1", "Kg1"],
    ]) {
      await you.move(move);
      await you.seesPiece("K", "g1");
      assert.equal((await you.sans())[0], san);
      await you.hasMove();
      await you.press("Undo");
    }
  });

  it("says what castling needs", async (t) => {
    const you = await sitAt(t, chess960.url, "4k1r1/8/8/8/8/8/8/4K2R w H - 0 1");
    await you.square("e1").dragTo(you.square("h1"));
    await you.sees("#status", /cannot castle.*unattacked/);
  });
});
