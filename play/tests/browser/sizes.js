/** Checks that a page fits windows of every size from a small phone's up. */

import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

/** @type {(widths: number[], heights: number[]) => number[][]} */
const every = (widths, heights) => widths.flatMap((wide) => heights.map((high) => [wide, high]));

/** The least in each direction, where a long text has the least room. */
export const TIGHTEST = [
  [320, 480],
  [568, 280],
];

/** Upright phones whose board leaves the least height to the rest. */
export const CROWDED = [
  [320, 568],
  [375, 553],
  [412, 750],
  [428, 746],
];

/** Phones with their bars showing, and both sides of each limit in the style sheets. */
export const SWEEP = [
  ...every([320, 375, 430], [480, 553, 568, 740, 741]),
  ...every([568, 640, 780], [280, 320, 440, 441]),
  ...[
    [360, 560],
    [412, 750],
    [390, 844],
    [540, 480],
    [541, 480],
    [639, 599],
    [600, 600],
    [768, 1024],
    [844, 390],
  ],
  ...[
    [700, 600],
    [900, 800],
    [1280, 600],
    [1280, 800],
    [1920, 1080],
  ],
];

/** Runs in the page: names each part that is cut off, covered or too small to use. */
function faultsOfLayout() {
  const parts = [...document.querySelectorAll(".table > *")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  // In the very least of windows, a long status may take its room from the moves.
  const isLeast = innerWidth * innerHeight <= 568 * 280;
  const row = isLeast ? 0 : (document.querySelector("#moves button")?.offsetHeight ?? 26);
  const faults = parts.flatMap((part, index) => {
    const { left, top, right, bottom } = boxes[index];
    const overlaps = (box) =>
      Math.min(right, box.right) - Math.max(left, box.left) > 1 &&
      Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
    const checks = {
      outside: left < -0.5 || top < -0.5 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5,
      overlapping: boxes.slice(index + 1).some(overlaps),
      // WebKit rounds a piece's width before it counts off the files.
      "too narrow": part.scrollWidth > part.clientWidth + (part.id === "board" ? 4 : 1),
      "too low": part.id === "status" && part.scrollHeight > part.clientHeight + 1,
      "too small": part.id === "board" && right - left < 232,
      [`${Math.floor(bottom - top)} px, under one row`]:
        part.matches(".history") && bottom - top < row - 0.5,
    };
    return Object.keys(checks).flatMap((key) => (checks[key] ? `${part.className}: ${key}` : []));
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...faults, "scrolls"] : faults;
}

/** Runs in the page: names each choice of a new game that only scrolling would show. */
function faultsOfChoices() {
  const dialog = document.querySelector("dialog[open]");
  const body = dialog.querySelector(".sheet-body").getBoundingClientRect();
  const labels = [...dialog.querySelectorAll("label")];
  const hidden = labels.filter((label) => {
    const { top, bottom, right } = label.getBoundingClientRect();
    const isCut = label.scrollWidth > label.clientWidth + 1 || right > body.right;
    return isCut || top < body.top - 0.5 || bottom > Math.min(body.bottom, innerHeight) + 0.5;
  });
  // The least of phones, held sideways, has no room for five levels.
  const mayScroll = innerHeight < 320 ? labels.slice(-2) : [];
  return hidden.filter((label) => !mayScroll.includes(label)).map((label) => label.innerText);
}

/**
 * @param {Pick<Page, "setViewportSize" | "evaluate">} page
 * @param {number[][]} sizes
 * @param {() => string[]} faultsOf Runs in the page.
 */
export async function checkSizes(page, sizes, faultsOf) {
  const faults = [];
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    const found = await page.evaluate(faultsOf);
    faults.push(...found.map((fault) => `${width}×${height} ${fault}`));
  }
  assert.deepEqual(faults, []);
}

/** @type {(page: Page, sizes: number[][]) => Promise<void>} */
export const checkFit = (page, sizes) => checkSizes(page, sizes, faultsOfLayout);

/** @type {(page: Page, sizes: number[][]) => Promise<void>} */
export const checkChoices = (page, sizes) => checkSizes(page, sizes, faultsOfChoices);
