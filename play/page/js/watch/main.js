/** Keeps a watched report up to date, by asking for its own address again. */

import { element } from "../dom.js";
import { linkPositions } from "./links.js";
import { morph } from "./morph.js";

const RETRY_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 30_000;
/** A tab that nobody sees only has its title to keep up. */
const HIDDEN_REST_MILLISECONDS = 30_000;

const UNREACHABLE = "“kingrace watch” does not answer, so these figures may be out of date.";
const GONE = "This run's files are gone, so these figures are the last that were seen.";

/** @param {Document} page */
function prepare(page) {
  linkPositions(page);
  const parts = [".watch-gauge b", "#watch .watch-badge"].map((part) => page.querySelector(part));
  page.title = `${parts.find(Boolean)?.textContent} · ${page.title}`;
}

/** @param {string} text */
function raiseAlarm(text) {
  document.getElementById("lost")?.remove();
  const alarm = element("p", { id: "lost", class: "watch-alarm" }, text);
  document.getElementById("watch")?.append(alarm);
  const badge = document.querySelector("#watch .watch-badge");
  badge?.replaceChildren("Out of date");
  badge?.setAttribute("data-word", "Out of date");
}

/** @returns {Promise<boolean>} Whether the page is up to date. */
async function refresh() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const response = await fetch(location.pathname, { signal });
    if (!response.ok) {
      raiseAlarm(response.status === 404 ? GONE : UNREACHABLE);
      return false;
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    prepare(page);
    document.title = page.title;
    morph(document.body, page.body);
    return true;
  } catch {
    raiseAlarm(UNREACHABLE);
    return false;
  }
}

/**
 * Waits, but no longer than until the tab is shown or hidden.
 * @param {number} milliseconds
 */
async function rest(milliseconds) {
  const over = new AbortController();
  await new Promise((wake) => {
    setTimeout(wake, Math.max(milliseconds, document.hidden ? HIDDEN_REST_MILLISECONDS : 0));
    document.addEventListener("visibilitychange", wake, { signal: over.signal });
  });
  over.abort();
}

prepare(document);
for (let isFresh = true; ; isFresh = await refresh()) {
  const asked = Number(document.getElementById("watch")?.dataset.rest);
  await rest(isFresh ? asked : RETRY_MILLISECONDS);
}
