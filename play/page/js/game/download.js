/** Hands the game to the player as a PGN file. */

import { element } from "../dom.js";
import { askPgn } from "../protocol.js";

/** @import { SavedGame } from "./saved-game.js" */

/** @param {SavedGame} game */
export async function downloadPgn(game) {
  const now = new Date();
  const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) =>
    String(part).padStart(2, "0"),
  );
  const [white, black] = game.colour === "white" ? ["You", game.level] : [game.level, "You"];
  const { pgn } = await askPgn(game, { white, black, date: day.join(".") });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: `${game.variant}-${game.level}-${day.join("-")}.pgn` }).click();
  // Some browsers read the file only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
