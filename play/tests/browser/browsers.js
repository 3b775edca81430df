/** The browser under test: Chromium, or Firefox with `TEST_BROWSER=firefox`. */

import { execSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** Playwright sends no touches to Firefox. */
export const canTap = !isFirefox;

/** @param {string[]} names */
const firstOnPath = (...names) =>
  execSync(names.map((name) => `command -v ${name}`).join(" || "))
    .toString()
    .trim();

/** Starts `$CHROMIUM` or `$FIREFOX`, or else the one on the PATH. */
export function launch() {
  if (isFirefox) {
    // This channel drives an ordinary Firefox, over WebDriver BiDi. From Playwright 1.66 it sends
    // a command that Firefox 153 lacks, which is why package.json holds Playwright back.
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? firstOnPath("firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "ui.prefersReducedMotion": 1,
        // Playwright loses track of a page that Back takes from the cache.
        "browser.sessionhistory.max_total_viewers": 0,
      },
    });
  }
  // The headless shell opens no window for each profile, which halves the tests' work.
  const executablePath = process.env.CHROMIUM ?? firstOnPath("chromium-headless-shell", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}
