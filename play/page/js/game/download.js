/** Hands the game to the player as a PGN file. */

import { byId, element, setUsable } from "../dom.js";
import { askPgn } from "../protocol.js";
import { explainSpecialMove } from "../words.js";
import { explainEnd } from "./commentary.js";

/** @import { Comment } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * Explains the first Escort, the first Decoy and the end.
 * @param {Session} session
 * @returns {Comment[]}
 */
function commentsOn(session) {
  const { frames } = session.view;
  const firsts = ["escort", "decoy"].flatMap((kind) => {
    const ply = frames.findIndex(({ move }) => move?.kind === kind);
    return ply < 0 ? [] : [{ ply, text: explainSpecialMove(frames[ply]) ?? "" }];
  });
  const end = session.isOver ? explainEnd(session) : "The game is not finished.";
  return [...firsts, { ply: frames.length - 1, text: end }];
}

/** @param {boolean} isWaiting */
function showWaiting(isWaiting) {
  setUsable("download", !isWaiting);
  byId("download", HTMLElement).classList.toggle("waiting", isWaiting);
}

/** @param {Session} session */
export async function downloadPgn(session) {
  const { game } = session;
  const now = new Date();
  const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) =>
    String(part).padStart(2, "0"),
  );
  const [white, black] = game.colour === "white" ? ["You", game.level] : [game.level, "You"];
  showWaiting(true);
  const asked = askPgn(game, { white, black, date: day.join(".") }, commentsOn(session));
  const { pgn } = await asked.finally(() => showWaiting(false));
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: `${game.variant}-${game.level}-${day.join("-")}.pgn` }).click();
  // Some browsers read the file only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
