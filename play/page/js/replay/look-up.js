/** Finds the game and the ply that an address names, and says what is wrong with it. */

import { Refused, askListing, askReplay } from "../protocol.js";
import { wholeNumber } from "./address.js";

/** @import { Status } from "../panel/status.js" */
/** @import { Replay } from "../protocol.js" */
/** @import { Fields } from "./address.js" */
/** @import { GameList } from "./game-list.js" */

/** @param {Fields} address */
async function indexOf({ row, game }) {
  if (row !== undefined) {
    const place = wholeNumber(row);
    if (!place) throw new Refused(`the file has no row “${row}”`);
    return place - 1;
  }
  if (game === undefined) return 0;
  const number = wholeNumber(game);
  const found = number === null ? undefined : (await askListing({ number })).rows[0];
  if (!found) throw new Refused(`the file has no game “${game}”`);
  return found.index;
}

/** @type {(headline: string, detail: string) => Status} */
const warning = (headline, detail) => ({ headline, detail, tone: "warning" });

/**
 * @param {Fields} address
 * @param {GameList | null} list
 * @returns {Promise<{ replay: Replay, ply: number, notice?: Status }>}
 */
export async function lookUp(address, list) {
  const replay = await askReplay(await indexOf(address));
  const last = replay.frames.length - 1;
  const ply = wholeNumber(address.ply ?? "0");
  if (ply === null || ply > last) {
    const notice = warning("No such ply", `The replay of this game ends at ply ${last}.`);
    return { replay, ply: ply ?? 0, notice };
  }
  if (!(address.row ?? address.game) || !list || (await list.admits(replay.row))) {
    return { replay, ply };
  }
  const detail = `Game ${replay.row.number} is shown, but the list's filters leave it out.`;
  return { replay, ply, notice: warning("Filtered out", detail) };
}
