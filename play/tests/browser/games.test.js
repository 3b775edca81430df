/** Playing both games. Whole games are played from the server and from the static site. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";

import { launch } from "./browsers.js";
import { kingrace, nativeMove, startServer, startSite } from "./hosts.js";
import { ONE_STEP_TO_WIN, storedGame, visit } from "./visitor.js";

/** @import { TestContext } from "node:test" */
/** @import { Visitor } from "./visitor.js" */

const [browser, server, site] = await Promise.all([launch(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

/**
 * Plays Runner's moves to the end of the game.
 * @param {Visitor} you
 * @param {(uci: string) => Promise<void>} move
 */
async function playOut(you, move) {
  while (await you.hasMove()) {
    const game = await you.game();
    const uci = (await nativeMove(server, game, "runner", 1)) ?? "";
    await move(uci);
    if (uci.length > 4) await you.page.keyboard.press("Enter");
    await you.page.waitForFunction(
      (ply) => document.querySelectorAll("#moves button").length > ply,
      game.moves.length,
    );
  }
}

/**
 * Checks the page's verdict against `kingrace show`, and returns it as a row of the record.
 * @param {Visitor} you
 */
async function checkVerdict(you) {
  const { variant, colour } = await you.game();
  const { result } = kingrace(
    "show",
    "--variant",
    variant,
    "--moves",
    (await you.sans()).join(" "),
  );
  const results = colour === "white" ? ["1-0", "1/2-1/2", "0-1"] : ["0-1", "1/2-1/2", "1-0"];
  assert.ok(results.includes(result), result);
  await you.sees("#status h2", ["You win", "Draw", "Learner wins"][results.indexOf(result)]);
  return results.map((one) => Number(one === result));
}

/**
 * Walks the cursor of an unflipped board to a square, and picks it.
 * @param {Visitor} you
 * @param {string} square
 */
async function pickByKeys({ page }, square) {
  const from = (await page.locator(":focus").getAttribute("data-square")) ?? "";
  for (const [axis, more, less] of [
    [0, "ArrowRight", "ArrowLeft"],
    [1, "ArrowUp", "ArrowDown"],
  ]) {
    const steps = square.charCodeAt(axis) - from.charCodeAt(axis);
    for (let n = 0; n < Math.abs(steps); n += 1) await page.keyboard.press(steps > 0 ? more : less);
  }
  await page.keyboard.press("Enter");
}

/**
 * Turns motion on, and returns a way to wait until the given pieces have been seen to slide.
 * @param {Visitor} you
 */
async function watchSlides({ page }) {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const slid = await page.evaluateHandle(() => {
    const letters = new Set();
    addEventListener("transitionrun", ({ propertyName, target }) => {
      if (propertyName === "translate") letters.add(target.dataset.piece);
    });
    return letters;
  });
  return (/** @type {string[]} */ ...letters) =>
    page.waitForFunction(([seen, all]) => all.every((one) => seen.has(one)), [slid, letters]);
}

/**
 * Checks that the first move is explained in the list, in the status and in the PGN.
 * @param {Visitor} you
 * @param {string} words
 */
async function checkExplained(you, words) {
  await you.hasMove();
  const entry = you.page.getByTitle(words);
  await entry.click();
  await you.sees("#status", words);
  const caption = await entry.evaluate((button) => getComputedStyle(button, "::after").display);
  assert.equal(caption, "block");
  assert.ok((await you.download("PGN")).replaceAll("\n", " ").includes(`{${words}`));
}

for (const [name, { url }] of Object.entries({ server, site })) {
  describe(`from the ${name}`, () => {
    it("Racing Kings is played to its end by keyboard alone, and the record survives a reload", async (t) => {
      const you = await visit(t, browser, url);
      const { keyboard } = you.page;
      await you.hasMove();
      await keyboard.press("Tab");
      await keyboard.press("Enter");
      await you.startsGame(() => keyboard.press("Enter"));
      await playOut(you, async (uci) => {
        await pickByKeys(you, uci.slice(0, 2));
        await pickByKeys(you, uci.slice(2, 4));
      });
      const tally = await checkVerdict(you);
      await you.page.reload();
      assert.deepEqual(await you.record("Racing Kings", "Learner"), tally);
      await checkVerdict(you);

      await you.startsGame(() => you.press("Play again"));
      assert.equal((await you.game()).colour, "black");
      const [top, bottom] = await Promise.all(
        ["a8", "a1"].map((on) => you.square(on).boundingBox()),
      );
      assert.ok(top.y < bottom.y, "the finish line is at the top for Black too");
    });

    it("Drawless is played to its end as Black, and downloads as PGN", async (t) => {
      const you = await visit(t, browser, url);
      await you.newGame("Drawless", "Learner", "Black");
      await playOut(you, (uci) => you.move(uci));
      const [wins, , losses] = await checkVerdict(you);
      assert.deepEqual(await you.record("Drawless", "Learner"), [wins, losses]);

      const [tags, moveText] = (await you.download("PGN")).split("\n\n");
      assert.match(tags, /\[White "learner"\]\n\[Black "You"\]/);
      assert.match(tags, /\[Ending "[a-z-]+"\]/);
      const words = moveText.replace(/{[^}]*}/g, "").split(/\s+/);
      assert.deepEqual(
        words.filter((word) => /^[a-z]/i.test(word)),
        await you.sans(),
      );
      const ending = await you.page.locator("#status p").textContent();
      assert.ok(moveText.replaceAll("\n", " ").includes(`${ending}}`), moveText);
    });
  });
}

/** @type {(test: TestContext, game: object, url?: string) => Promise<Visitor>} */
const sitAt = (test, game, url = server.url) =>
  visit(test, browser, url, { stored: storedGame(game) });

describe("Racing Kings", () => {
  it("says why each kind of move is refused, and who is blocked", async (t) => {
    const you = await sitAt(t, { fen: "8/8/8/8/8/r7/k6K/6R1 w - - 0 1" });
    await you.sees(".player[data-colour=white]", "Blocked");
    await you.sees(".player[data-colour=black]", "6 steps");
    await you.move("g1g2");
    await you.sees("#status", "would give check");
    await you.move("h2h3");
    await you.sees("#status", "would leave your king attacked");
    await you.move("g1f3");
    await you.sees("#status", /g1 to f3 is not allowed.*A rook moves along/);
    await you.square("g1").dragTo(you.square("h2"));
    await you.sees("#status", "Your own king stands there");
    await you.square("a3").click();
    await you.sees("#announcements", "That is not your piece");
    await you.square("h2").click();
    await you.sees("#status", "Your move");
    assert.deepEqual(await you.sans(), []);
  });

  it("keeps the reason for a refused capture through a double click", async (t) => {
    const you = await sitAt(t, { fen: "8/8/8/8/8/8/k5n1/6RK w - - 0 1" });
    await you.hasMove();
    await you.square("g1").click();
    await you.square("g2").dblclick();
    assert.equal(await you.page.locator("#status h2").textContent(), "That would give check");
  });

  it("announces Black's last reply, which draws", async (t) => {
    const fen = "8/k5K1/8/8/8/8/8/8 w - - 0 1";
    const you = await sitAt(t, { fen, moves: ["g7g8"], colour: "black" });
    await you.sees("#status", "Black has one last reply");
    await you.sees("#announcements", "Black has one last reply");
    await you.move("a7a8");
    await you.sees("#status", /Draw.*followed White's over the finish line/);
    assert.deepEqual(await you.record("Racing Kings", "Learner"), [0, 1, 0]);
  });

  it("leaves a game out of the record after a Hint or an Undo", async (t) => {
    const hinted = await sitAt(t, { fen: ONE_STEP_TO_WIN });
    await hinted.hasMove();
    await hinted.press("Hint");
    await hinted.sees("#status", /Hint: K[fgh]8#/);
    const undone = await sitAt(t, { fen: ONE_STEP_TO_WIN, moves: ["g7g6", "a5a4"] });
    await undone.hasMove();
    await undone.press("Undo");
    await undone.press("Undo anyway");
    await undone.sees(".tag", "Practice");
    for (const you of [hinted, undone]) {
      await you.page.reload();
      await you.move("g7g8");
      await you.sees("#status", /You win.*Practice/);
      assert.deepEqual(await you.record("Racing Kings", "Learner"), [0, 0, 0]);
    }
  });

  it("loads no file again once play has begun", async (t) => {
    const you = await sitAt(t, {}, site.url);
    await you.hasMove();
    await you.page.waitForLoadState("networkidle");
    const fetched = [];
    you.page.on("request", (request) => request.method() === "GET" && fetched.push(request.url()));
    await you.move("h2h3");
    await you.hasMove();
    assert.deepEqual(fetched, []);
  });

  it("marks targets and the last move, and takes a drag", async (t) => {
    const you = await sitAt(t, { fen: ONE_STEP_TO_WIN });
    await you.hasMove();
    await you.page.getByRole("gridcell", { name: "g7, white king" }).click();
    assert.equal(await you.page.getByRole("gridcell", { name: "legal move" }).count(), 8);
    await you.square("g7").dragTo(you.square("h8"));
    await you.sees("#announcements", "White king g7 to h8");
    assert.equal(await you.page.locator(".last:is([data-square=g7], [data-square=h8])").count(), 2);
  });
});

describe("Drawless", () => {
  /** @type {(test: TestContext, fen: string | null, moves?: string) => Promise<Visitor>} */
  const sitAtDrawless = (test, fen, moves) =>
    sitAt(test, { variant: "drawless", fen, moves: moves?.split(" ") ?? [] });

  it("offers an Escort, and slides both pieces", async (t) => {
    const you = await sitAtDrawless(t, "7k/6pp/8/1B6/8/8/4K3/8 w - - 0 1");
    const sliding = await watchSlides(you);
    await you.page.getByRole("gridcell", { name: "e2, white king, can Escort" }).click();
    await you.page.getByRole("gridcell", { name: "c4, empty, legal move, Escort" }).click();
    await you.seesPiece("K", "c4");
    await you.seesPiece("B", "d3");
    assert.equal((await you.sans())[0], "EBd3");
    await sliding("K", "B");
    await checkExplained(you, "EBd3 is an Escort: White's bishop goes to d3");
  });

  it("offers a Decoy, and swaps the pieces", async (t) => {
    const you = await sitAtDrawless(t, "7k/6pp/8/4P3/3K4/8/8/8 w - - 0 1");
    const sliding = await watchSlides(you);
    await you.page.getByRole("gridcell", { name: "d4, white king, can Decoy" }).click();
    await you.page.getByRole("gridcell", { name: "e5, white pawn, legal move, Decoy" }).click();
    await you.seesPiece("K", "e5");
    await you.seesPiece("P", "d4");
    assert.equal((await you.sans())[0], "De5");
    await sliding("K", "P");
    await checkExplained(you, "De5 is a Decoy: White's king on d4 swaps with the pawn on e5");
  });

  it("says why an Escort or a Decoy is refused", async (t) => {
    const you = await sitAtDrawless(t, "k7/7Q/B2B4/5n2/8/2NKRP2/2P5/8 w - - 0 1");
    await you.move("d3c2");
    await you.sees("#status", /No Decoy on c2.*your rank 4 or beyond/);
    await you.sees(".selected[data-square=c2]", "");
    for (const [to, words] of [
      ["c3", /No Decoy on c3.*only with a pawn/],
      ["d5", /No Escort to d5.*queen or rook further along that file/],
      ["f5", /No Escort to f5.*knight on f5 is in the way/],
      ["f3", /No Escort to f3.*rook on e3 is already beside the king/],
      ["a6", /For the Escort, pick the king and then b5/],
    ]) {
      await you.square("d3").dragTo(you.square(to));
      await you.sees("#status", words);
    }
    assert.deepEqual(await you.sans(), []);
  });

  it("gives a choice of promotion", async (t) => {
    const you = await sitAtDrawless(t, "7k/P5pp/8/8/8/8/8/4K3 w - - 0 1");
    await you.move("a7a8");
    await you.press("Knight");
    await you.seesPiece("N", "a8");
    assert.equal((await you.sans())[0], "a8=N");
  });

  it("gives notice of an attacked invader, which wins if it is spared", async (t) => {
    const you = await sitAtDrawless(t, "8/8/8/8/7K/8/4k3/R7 b - - 0 1", "e2e1");
    await you.sees("#status", "One move to survive");
    await you.move("h4h5");
    await you.sees("#status", /Learner wins.*was not captured/);
  });

  it("warns before a repetition that would lose", async (t) => {
    const moves = "e2e4 e7e5 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1".split(" ");
    const you = await sitAt(t, { variant: "drawless", moves, colour: "black" });
    await you.move("f6g8");
    await you.press("Choose another");
    assert.equal((await you.sans()).length, 9);
    await you.move("f6g8");
    await you.press("Play it anyway");
    await you.sees("#status", /Learner wins.*third time/);
  });
});

it("a level plays the same moves in the static site as natively", async (t) => {
  const { page } = await visit(t, browser, site.url);
  /** @type {(request: object) => Promise<string | undefined>} */
  const siteMove = (request) =>
    page.evaluate(async (asked) => {
      const { send } = await import("./js/connection.js");
      return JSON.parse((await send(JSON.stringify(asked))).body).uci;
    }, request);
  const plies = { learner: 40, jogger: 40, runner: 40, sprinter: 12, champion: 6 };
  for (const variant of ["racingkings", "drawless"]) {
    for (const [level, length] of Object.entries(plies)) {
      const line = { variant, moves: [] };
      while (line.moves.length < length) {
        const [native, wasm] = await Promise.all([
          nativeMove(server, line, level, 7),
          siteMove({ ask: "move", line, level, seed: 7 }),
        ]);
        assert.equal(wasm, native, `${level} in ${variant} after ${line.moves}`);
        if (!native) break;
        line.moves.push(native);
      }
      assert.ok(line.moves.length >= 6);
    }
  }
});
