/** Links the games that a report names to the replay. A report by itself has no server to link to. */

import { element } from "../dom.js";

/** How a caption or a heading names a game, and maybe a ply of it. */
const PLACE = /^(?:Game|The opening of game) (\d+)(?:, ply (\d+))?/;

/** @param {Document} page */
export function linkPositions(page) {
  const replay = page.getElementById("watch")?.dataset.replay;
  if (!replay) return;
  for (const caption of page.querySelectorAll("figcaption, h3")) {
    const text = caption.textContent;
    const [words, game, ply = "0"] = PLACE.exec(text) ?? [];
    if (!words) continue;
    const href = `${replay}#${new URLSearchParams({ game, ply })}`;
    const link = element("a", { href, class: "watch-position" }, words);
    caption.replaceChildren(link, text.slice(words.length));
  }
}
