/** Links to a game or to a position: `?variant=NAME`, with or without `&fen=FEN`. */

import { diagram } from "../board/diagram.js";
import { tell } from "../dialogs.js";
import { Refused, askView } from "../protocol.js";
import { explainOutcome } from "../words.js";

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
  const variant = club.variants.find(({ name }) => name === view.variant);
  if (!variant) throw new Refused(`the levels do not play ${view.variant} here`);
  if (fen === null) return club.turnTo(variant.name);
  const [position] = view.frames;
  if (!position.outcome) return club.offerPosition(view);
  const detail = `${variant.title}: ${explainOutcome(position.outcome, view.frames)}`;
  await tell("This position is already over", detail, diagram(variant.name, position));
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
