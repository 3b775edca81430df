/** The card that says how things stand, and the same news for a screen reader. */

import { byId, element } from "../dom.js";

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} detail
 * @property {"good" | "warning" | "bad"} [tone]
 * @property {string} [tag]
 * @property {boolean} [isWaiting] An answer of the engine is on its way.
 * @property {{ label: string, run: () => void }} [action]
 */

const KEPT_ANNOUNCEMENTS = 6;

/**
 * A button that stays keeps the keyboard's focus, and one that goes hands it to the board.
 * @param {HTMLElement} root
 * @param {Status["action"]} action
 */
function showAction(root, action) {
  const old = root.querySelector("button");
  if (old && old.textContent !== action?.label) {
    const cursor = document.querySelector("#board [tabindex='0']");
    if (old === document.activeElement && cursor instanceof HTMLElement) cursor.focus();
    old.remove();
  }
  if (!action) return;
  const button =
    root.querySelector("button") ??
    root.appendChild(element("button", { type: "button", class: "primary" }, action.label));
  button.onclick = () => action.run();
}

/** @param {Status} status */
export function showStatus({ headline, detail, tone, tag, isWaiting = false, action }) {
  const root = byId("status", HTMLElement);
  const tags = tag ? [element("span", { class: "tag" }, tag)] : [];
  root.dataset.tone = tone ?? "";
  root.classList.toggle("waiting", isWaiting);
  root.querySelector("div, noscript")?.remove();
  root.prepend(element("div", {}, element("h2", {}, headline), ...tags, element("p", {}, detail)));
  showAction(root, action);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements", HTMLElement);
  log.append(element("p", {}, text));
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * Shows a status, and reads it out.
 * @param {Status} status
 */
export function proclaim(status) {
  showStatus(status);
  announce(`${status.headline}: ${status.detail}`);
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 * @returns {Status}
 */
export function unreachable(error, retry) {
  const cause = error instanceof Error ? error.message : String(error);
  return {
    headline: "The engine does not answer",
    detail: `Is the site or “kingrace play” still running? (${cause})`,
    tone: "bad",
    action: { label: "Try again", run: retry },
  };
}
