/** Runs axe-core on a page. */

import assert from "node:assert/strict";
import axe from "axe-core";

/** @import { Page } from "playwright-core" */

/**
 * Fails on each serious or critical finding.
 * @param {Page} page
 */
export async function audit(page) {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  // Only the findings leave the page, since copying the whole result takes longer than the audit.
  const { findings, passed } = await page.evaluate(async () => {
    const part = document.querySelector("dialog[open]") ?? document;
    const { violations, passes } = await window.axe.run(part, { resultTypes: ["violations"] });
    const findings = violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    return { findings, passed: passes.length };
  });
  assert.deepEqual(findings, []);
  assert.ok(passed > 0);
}
