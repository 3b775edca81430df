/** Finds the page of a listing that a game is on. */

import { askListing } from "../protocol.js";

/** @import { Listing, Row, Search } from "../protocol.js" */

/**
 * Whether one game is listed before another. In an order by length, unknown lengths come last.
 * @param {Row} one
 * @param {Row} another
 * @param {Search} search
 */
function precedes(one, another, { order }) {
  const sign = { longest: -1, shortest: 1 }[order ?? ""] ?? 0;
  const [first, second] = [one, another].map(({ plies }) =>
    sign !== 0 && plies === null ? Infinity : sign * (plies ?? 0),
  );
  return first === second ? one.index < another.index : first < second;
}

/**
 * The page that lists a game, or would list it if the search let it through.
 * @param {Row} row
 * @param {Search} search Its `page` is tried first.
 * @returns {Promise<Listing>}
 */
export async function pageWith(row, search) {
  let listing = await askListing(search);
  let [low, high] = [0, listing.pages - 1];
  while (listing.rows.length > 0) {
    const { rows, page } = listing;
    if (precedes(row, rows[0], search)) high = page - 1;
    else if (precedes(rows[rows.length - 1], row, search)) low = page + 1;
    else break;
    if (low > high) break;
    listing = await askListing({ ...search, page: Math.floor((low + high) / 2) });
  }
  return listing;
}
