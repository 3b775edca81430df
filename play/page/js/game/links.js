/** Links to a game or to a position: `?variant=NAME`, with or without `&fen=FEN`. */

import { diagram } from "../board/diagram.js";
import { tell } from "../dialogs.js";
import { explainOutcome } from "../endings.js";
import { Refused, askView } from "../protocol.js";

/** @import { Club } from "./club.js" */

/**
 * Resolves when the player has chosen what to do about the link.
 * @param {Club} club
 * @param {string} query
 */
export async function followLink(club, query) {
  const link = new URLSearchParams(query);
  const [name, fen] = [link.get("variant"), link.get("fen")];
  if (name === null && fen === null) return;
  // The engine reads the name, in any of its spellings.
  const view = await askView({ variant: name ?? club.variants[0].name, fen, moves: [] });
  const variant = club.variantOf(view);
  if (fen === null) return club.turnTo(variant.name);
  const [position] = view.frames;
  if (!position.outcome) return club.offerPosition(view);
  const ending = explainOutcome(variant.built_in, position.outcome, view.frames);
  await tell(
    "This position is already over",
    `${variant.title}: ${ending}`,
    diagram(variant, position),
  );
}

/**
 * Follows the link in the page's address. It stays there until it is dealt with, so that a reload
 * offers it again before, and comes back to the game after.
 * @param {Club} club
 */
export async function followAddress(club) {
  const forget = () => history.replaceState(null, "", location.pathname);
  await followLink(club, location.search).then(forget, (error) => {
    if (error instanceof Refused) forget();
    throw error;
  });
}
