/** The card that says how things stand, and the same news for a screen reader. */

import { byId, element } from "../dom.js";

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} detail
 * @property {"good" | "warning" | "bad"} [tone]
 * @property {string} [tag]
 * @property {{ label: string, run: () => void }} [action]
 */

const KEPT_ANNOUNCEMENTS = 6;

/** @param {Status} status */
export function showStatus({ headline, detail, tone, tag, action }) {
  const root = byId("status", HTMLElement);
  const tags = tag ? [element("span", { class: "tag" }, tag)] : [];
  root.dataset.tone = tone ?? "";
  root.replaceChildren(
    element("div", {}, element("h2", {}, headline), ...tags, element("p", {}, detail)),
  );
  if (!action) return;
  const button = element("button", { type: "button", class: "primary" }, action.label);
  button.addEventListener("click", action.run);
  root.append(button);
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
