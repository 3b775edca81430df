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

/** Phones with their bars showing, and both sides of each limit in the style sheets. */
export const SWEEP = [
  ...every([320, 375, 430], [480, 553, 568, 740, 741]),
  ...every([568, 640, 780], [280, 320, 440, 441]),
  ...[
    [360, 560],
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
  const faults = parts.flatMap((part, index) => {
    const { left, top, right, bottom } = boxes[index];
    const overlaps = (box) =>
      Math.min(right, box.right) - Math.max(left, box.left) > 1 &&
      Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
    const checks = {
      outside: left < -0.5 || top < -0.5 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5,
      overlapping: boxes.slice(index + 1).some(overlaps),
      "too narrow": part.scrollWidth > part.clientWidth + 1,
      "too low": part.id === "status" && part.scrollHeight > part.clientHeight + 1,
      "too small": part.id === "board" && right - left < 232,
    };
    return Object.keys(checks).flatMap((key) => (checks[key] ? `${part.className}: ${key}` : []));
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...faults, "scrolls"] : faults;
}

/**
 * @param {Page} page
 * @param {number[][]} sizes
 */
export async function checkFit(page, sizes) {
  const faults = [];
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    const found = await page.evaluate(faultsOfLayout);
    faults.push(...found.map((fault) => `${width}×${height} ${fault}`));
  }
  assert.deepEqual(faults, []);
}
