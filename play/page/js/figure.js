/** The drawings of the pieces. */

import { shape } from "./dom.js";
import { colourOf } from "./men.js";

// Copied into the page once: a browser may fetch an outside file again for each new figure.
const response = await fetch(new URL("../images/pieces.svg", import.meta.url));
const drawings = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
document.body.append(shape("svg", { hidden: "" }, ...drawings.documentElement.children));

/** @param {string} letter */
export function figure(letter) {
  const drawing = shape("use", { href: `#piece-${letter.toLowerCase()}` });
  const attributes = { class: `figure ${colourOf(letter)}`, viewBox: "0 0 100 100" };
  return shape("svg", { ...attributes, "aria-hidden": "true" }, drawing);
}
