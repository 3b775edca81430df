/** The browser that Playwright drives. */

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** @param {string[]} names */
export const firstOnPath = (...names) =>
  execSync(names.map((name) => `command -v ${name}`).join(" || "))
    .toString()
    .trim();

/** Starts `$CHROMIUM`, or else the one on the PATH. */
export function launch() {
  // The headless shell opens no window for each profile, which halves the tests' work.
  const executablePath = process.env.CHROMIUM ?? firstOnPath("chromium-headless-shell", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}
