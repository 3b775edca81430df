/** Links to a game or to a position: `?variant=NAME`, with or without `&fen=FEN`. */

import { diagram } from "../board/diagram.js";
import { tell } from "../dialogs.js";
import { explainOutcome } from "../endings.js";
import { Refused } from "../protocol.js";
import { capitalised } from "../words.js";

/** @import { Club } from "./club.js" */

export const forgetLink = () => history.replaceState(null, "", location.pathname);

/**
 * Resolves when the player has chosen what to do about the link, or has read what is wrong with it.
 * @param {Club} club
 * @param {string} query
 * @returns {Promise<boolean>} Whether it could be played.
 */
export async function followLink(club, query) {
  const link = new URLSearchParams(query);
  const [name, fen] = [link.get("variant"), link.get("fen")];
  if (name === null && fen === null) return true;
  let view;
  try {
    // The engine reads the name, in any of its spellings.
    view = await club.preview({ variant: name ?? club.variants[0].name, fen, moves: [] });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    await tell("This link cannot be played", `${capitalised(error.message)}.`);
    return false;
  }
  const [variant, [position]] = [club.variantOf(view), view.frames];
  if (fen !== null && position.outcome) {
    const ending = explainOutcome(variant.built_in, position.outcome, view.frames);
    const board = diagram(variant, position);
    await tell("This position is already over", `${variant.title}: ${ending}`, board);
    return false;
  }
  await (fen === null ? club.turnTo(variant.name) : club.offerPosition(view));
  return true;
}

/**
 * Follows the link in the page's address. It stays there until it is dealt with, so that a reload
 * offers it again before, and comes back to the game after. A wrong one stays to be corrected.
 * @param {Club} club
 */
export async function followAddress(club) {
  if (await followLink(club, location.search)) forgetLink();
}
