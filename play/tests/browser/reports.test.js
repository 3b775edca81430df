/** The pages that the commands write: each shows its answer at once, and cuts nothing off. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { launch } from "./browsers.js";
import { scratchFolder, startServer } from "./hosts.js";

/** @type {(path: string) => string} */
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

const SMALL_REPRODUCTION = fromHere("../../../target/debug/examples/small_reproduction");
const POCKET = ["--rules", fromHere("../data/pocket.ini"), "--variant", "pocket"];

/** A phone and a laptop, less the browser's bars. */
const SCREENS = [
  { width: 360, height: 700 },
  { width: 1280, height: 660 },
];

/** In a monospaced font, prose is a sixth wider than even in Verdana or DejaVu Sans. */
const FONTS = ["system-ui", "Verdana, 'DejaVu Sans'", "'DejaVu Sans Mono', monospace"];

const folder = scratchFolder();
const run = promisify(execFile);

/**
 * Runs a command in the scratch folder. Any verdict will do.
 * @param {string} line Its words, which hold no spaces.
 * @param {string[]} more
 */
async function kingrace(line, ...more) {
  const words = [...line.split(" "), ...more];
  await run(resolve(process.env.KINGRACE ?? ""), words, { cwd: folder }).catch((error) => {
    if (![1, 3].includes(error.code)) throw error;
  });
}

/** @type {(count: number, name: (number: number) => string) => string} */
const levels = (count, name) =>
  Array.from({ length: count }, (_, at) => `level:sight=1,noise=${600 + at},name=${name(at)}`).join(
    " ",
  );

/**
 * For each kind of report: its answers, and how to write its page.
 * @type {Record<string, { answers: RegExp[], write: (page: string) => Promise<void> }>}
 */
const REPORTS = {
  match: {
    answers: [/(is stronger than|cannot tell) .* Elo/],
    write: (page) =>
      kingrace(`match engine:nodes=200,temperature=60 engine:nodes=20 --pairs 12 --html ${page}`),
  },
  sprt: {
    answers: [/^✓\sPassed racer is stronger than random/],
    write: (page) => kingrace(`match racer random --sprt 0,50 --html ${page}`),
  },
  tournament: {
    answers: [/is first/],
    write: (page) => {
      const players = levels(6, (at) => `WWW-a-MUCH-modified-engine-with-a-long-name-${at}`);
      return kingrace(`tournament racer ${players} --pairs 6 --html ${page}`);
    },
  },
  explanation: {
    answers: [/^✗\sFailed dev is weaker than base/, /dev searches .* less deeply/],
    write: (page) =>
      kingrace(
        `match engine:nodes=20,name=dev engine:nodes=400,name=base --sprt 0,50 --notes --out lost.csv --html ${page}`,
      ),
  },
  "explanation-of-a-small-board": {
    answers: [/stronger|cannot tell/],
    write: (page) =>
      kingrace(
        `match engine:nodes=20 engine:nodes=200 --pairs 4 --max-plies 80 --notes --html ${page}`,
        ...POCKET,
      ),
  },
  history: {
    answers: [/is first/],
    async write(page) {
      const versions = levels(26, (at) => `WM-${at}`);
      await kingrace(`tournament learner ${versions} --gauntlet --pairs 8 --out past/all.csv`);
      await kingrace("match racer learner --sprt 0,200 --seed 2 --out past/test.csv");
      await kingrace(`report past --anchor learner --html ${page}`);
    },
  },
  balance: {
    answers: [/favour/, /first move/, /^Without Black's last reply .* percentage points/],
    write: (page) =>
      kingrace(
        `balance learner engine:nodes=50,temperature=60 --quick --games 100 --variant racingkings --variant racingkings:reply=off --out-dir ${join(page, "..")}`,
      ),
  },
  "balance-of-a-new-game": {
    answers: [/favour/, /first move/],
    write: (page) =>
      kingrace(
        `balance learner --games 100 --max-plies 100 --out-dir ${join(page, "..")}`,
        ...POCKET,
      ),
  },
  advantage: {
    answers: [/^White scores \d/],
    write: (page) => kingrace(`advantage racer --games 100 --html ${page}`),
  },
  calibration: {
    answers: [/ound .* scores \d/],
    write: (page) =>
      kingrace(
        `calibrate level:sight=1,noise=0..3000 --against learner --score 50 --pairs 40 --html ${page}`,
      ),
  },
  ladder: {
    answers: [/^✓\sFound levels 2 to 5 score/],
    write: (page) =>
      kingrace(`ladder --scores 70,70,70,70 --pairs 100 --out l.toml --html ${page}`),
  },
  tuning: {
    answers: [/^[✓✗?]\s(Passed|Failed|Undecided)/],
    write: (page) =>
      kingrace(
        `tune texel --games 300 --nodes 20 --gate-pairs 10 --out t.toml --html ${page}`,
        "--weights",
        fromHere("../../../tests/data/spoiled.toml"),
      ),
  },
  bayes: {
    answers: [/^[✓✗?]\s(Passed|Failed|Undecided)/],
    write: (page) =>
      kingrace(
        `tune bayes --only tempo,white --pairs 40 --gate-pairs 4 --out b.toml --html ${page}`,
      ),
  },
  reproduce: {
    answers: [/^[✓✗]\sThe ladder is/, /^[✓✗]\sColour is/, /^[✓✗?]\sLength is/],
    async write(page) {
      assert.ok(existsSync(SMALL_REPRODUCTION), "run `cargo build --examples`, or `cargo test`");
      const { stdout } = await run(SMALL_REPRODUCTION, [join(folder, page, "..")]);
      writeFileSync(join(folder, page), stdout);
    },
  },
};

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();

/** @type {Map<string, Promise<void>>} */
const written = new Map();

/** @param {string} kind */
async function open(kind) {
  const file = join(kind, "index.html");
  if (!written.has(kind)) written.set(kind, REPORTS[kind].write(file));
  await written.get(kind);
  await page.goto(pathToFileURL(join(folder, file)).href);
}

/** Runs in the page: the findings that lie wholly on the first screen. */
const findingsInView = () =>
  [...document.querySelectorAll("section:first-child :is(.lead, .answers p)")]
    .filter((finding) => finding.getBoundingClientRect().bottom <= innerHeight)
    .map((finding) => finding.textContent ?? "");

/** Runs in the page: each text that leaves its box or runs into another, and each box that scrolls. */
function textsCutOff() {
  const boxes = [document.documentElement, ...document.querySelectorAll(".table, pre")];
  const faults = boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `scrolls: ${box.textContent?.slice(0, 60)}`);
  const [texts, range] = [
    document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT),
    document.createRange(),
  ];
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const box = text.parentElement?.closest("svg, td, th, .figures > div, section, nav, header");
    range.selectNodeContents(text);
    const [inner, outer] = [range.getBoundingClientRect(), box?.getBoundingClientRect()];
    if (!outer || inner.width === 0) continue;
    const overhangs = [outer.left - inner.left, inner.right - outer.right];
    if (box?.tagName === "svg") overhangs.push(outer.top - inner.top, inner.bottom - outer.bottom);
    if (Math.max(...overhangs) > 1) faults.push(`cut off: ${text.textContent}`);
  }
  for (const chart of document.querySelectorAll(".chart svg")) {
    const labels = [...chart.querySelectorAll("text")];
    const places = labels.map((label) => label.getBBox());
    places.forEach(({ x, y, width, height }, at) => {
      const covers = (/** @type {DOMRect} */ other) =>
        Math.min(x + width, other.x + other.width) - Math.max(x, other.x) > 1 &&
        Math.min(y + height, other.y + other.height) - Math.max(y, other.y) > 4;
      if (places.slice(0, at).some(covers)) faults.push(`covered: ${labels[at].textContent}`);
    });
  }
  return faults;
}

/**
 * Runs in the page: sets its font, and shows all that is folded away.
 * @param {string} font
 */
function restyle(font) {
  document.body.style.fontFamily = font;
  document.querySelectorAll("details").forEach((details) => (details.open = true));
}

for (const [kind, { answers }] of Object.entries(REPORTS)) {
  it(`${kind}: has its answer on the first screen, and no value cut off`, async () => {
    await open(kind);
    const faults = [];
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      for (const font of FONTS) {
        await page.evaluate(restyle, font);
        const inView = await page.evaluate(findingsInView);
        const missing = answers.filter((answer) => !inView.some((text) => answer.test(text)));
        const found = [
          ...missing.map((answer) => `no ${answer} among ${inView}`),
          ...(await page.evaluate(textsCutOff)),
        ];
        faults.push(...found.map((fault) => `${screen.width} px, ${font}: ${fault}`));
      }
    }
    assert.deepEqual(faults, []);
  });
}

it("has a study's chart on the first screen, and contents that lead to its sections", async () => {
  await open("balance");
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    const chart = page.locator(".chart").first();
    assert.match((await chart.textContent()) ?? "", /usual rules\s+reply=off/);
    const box = await chart.boundingBox();
    assert.ok(box && box.y + box.height <= screen.height, JSON.stringify(box));
  }
  await page.getByRole("link", { name: "What the pieces are worth" }).click();
  assert.equal(await page.locator(":target h2").textContent(), "What the pieces are worth");
});

it("draws a board of the game's own size, with the squares of the move marked", async () => {
  await open("explanation-of-a-small-board");
  const board = page.locator(".charted .board").first();
  const label = (await board.getAttribute("aria-label")) ?? "";
  const move = /with (\S+) marked/.exec(label)?.[1] ?? "";
  const marked = await board.evaluate((board) => {
    const { left, bottom, width, height } = board.getBoundingClientRect();
    return [...board.querySelectorAll(".marked")].map((square) => {
      const { x, y } = square.getBoundingClientRect();
      const [file, rank] = [(5 * (x - left)) / width, (6 * (bottom - y)) / height].map(Math.round);
      return `${"abcde"[file]}${rank}`;
    });
  });
  assert.equal(await board.locator("> span").count(), 30);
  assert.deepEqual(marked.sort(), move.match(/[a-e][1-6]/g)?.sort());
});

it("gives a command that opens the replay at the same move, with the same score", async (t) => {
  await open("explanation");
  const position = page.locator(".charted", { hasText: "at its next move" }).first();
  const text = (await position.locator(".account").textContent()) ?? "";
  const told = /Game (\d+), ply (\d+)As (\w+), dev .* score of (\S+), and (\S+) at its/.exec(text);
  const [, game, ply, colour, before, next] = told ?? assert.fail(text);
  const [, file, address] = /play --games (\S+) --at '(.+)'$/.exec(text) ?? assert.fail(text);

  const server = await startServer("--games", join(folder, file), "--at", address);
  t.after(server.stop);
  await page.goto(server.url);
  await page.locator("#title", { hasText: `Game ${game}` }).waitFor();
  await page.locator("#status", { hasText: `Ply ${ply} of` }).waitFor();
  await page.locator("#scores", { hasText: `${colour} ${before}` }).waitFor();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.locator("#scores", { hasText: `${colour} ${next}` }).waitFor();
});
