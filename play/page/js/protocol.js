/** What the page may ask the engine, and the shapes of the answers. The page knows no rules. */

import { send } from "./connection.js";

/** @typedef {"white" | "black"} Colour */

/**
 * @typedef {object} Line A start position and the moves since.
 * @property {string} variant
 * @property {string | null} fen `null` for the usual start.
 * @property {string[]} moves In UCI.
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string} from For a drop, the same as `to`.
 * @property {string} to In castling, where the king lands.
 * @property {string} piece A FEN letter, as are `captured` and `promotion`.
 * @property {string | null} captured
 * @property {string | null} promotion
 * @property {"plain" | "escort" | "decoy" | "castle" | "drop"} kind
 * @property {{ from: string, to: string } | null} companion The other piece that moves.
 * @property {{ piece: string, square: string }[]} exploded The capturing piece, then those around it.
 */

/** @typedef {{ winner: Colour | null, termination: string }} Outcome */

/**
 * @typedef {object} Frame One position of a game.
 * @property {string} fen
 * @property {string} board 64 FEN letters from a1 to h8, with "." for an empty square.
 *   A smaller board lies in the corner of a1.
 * @property {Colour} turn
 * @property {number} number The number of the move about to be played.
 * @property {Record<Colour, number | null> | null} race Steps to the goal; `null` is blocked.
 * @property {Record<Colour, string> | null} hands A letter for each piece that a side can drop.
 * @property {Record<Colour, number> | null} checks_left The checks that a side needs to win.
 * @property {boolean} last_reply The side to move has one move to answer a king that is home.
 * @property {Move | null} move The move that led here.
 * @property {Outcome | null} outcome
 */

/** @typedef {Frame & { move: Move }} Choice A legal move, as the position that it leads to. */

/**
 * @typedef {object} Refusal Why a move is illegal, where the way that its piece moves does not tell.
 * @property {string} from
 * @property {string} to
 * @property {"gives-check" | "leaves-king-attacked" | `decoy-${"off" | "not-pawn" | "too-low"}`
 *   | `escort-${"off" | "missing" | "adjacent" | "blocked"}`} reason
 * @property {string} [rank] The lowest that a Decoy's pawn may stand on.
 * @property {string} [square] Of the piece that is beside the king, or in an Escort's way.
 */

/**
 * @typedef {object} View
 * @property {string} variant Its name as the setup spells it, however the request did.
 * @property {Frame[]} frames The start, and one more for each move.
 * @property {Choice[]} choices
 * @property {Refusal[]} refusals
 * @property {boolean} cut_off The game has reached the length limit undecided.
 */

/**
 * @typedef {object} Measured
 * @property {string} opponent
 * @property {number} games
 * @property {number} score
 * @property {number} score_low
 * @property {number} score_high
 */

/** @typedef {{ name: string, number: number, measured: Measured | null }} Level */

/**
 * @typedef {object} PieceSheet
 * @property {string} letter White's.
 * @property {string} name
 * @property {string[]} diagram Seven rows from the top, around the letter. In them, "*" moves or
 *   captures, "m" only moves, "c" only captures, and "i" is a first move.
 * @property {string[]} notes
 */

/** @typedef {{ pieces: PieceSheet[], play: string[], endings: string[] }} Description */

/**
 * @typedef {object} Variant
 * @property {string} name With any switches, such as "drawless:escort=off".
 * @property {string} title
 * @property {string | null} built_in The name without them, or `null` if a rules file defines it.
 * @property {boolean} has_draws
 * @property {Equipment} equipment
 * @property {string[]} starts The FENs that a game may begin at.
 * @property {Description | null} description `null` if the page has the rules written out.
 * @property {Level[]} levels From the weakest up.
 */

/**
 * @typedef {object} GamesFile
 * @property {string} name
 * @property {number} games
 * @property {string[]} players
 * @property {string[]} results
 * @property {string[]} terminations
 */

/**
 * @typedef {object} Setup
 * @property {Variant[]} variants
 * @property {string} offer_id Differs for other rules or levels, and ends the keys in storage.
 * @property {GamesFile | null} games_file
 */

/**
 * @typedef {object} Row A recorded game without its moves.
 * @property {number} index Its place in the file, from 0.
 * @property {number} number
 * @property {string} variant
 * @property {string} rules The variant with any switches, such as "drawless:escort=off".
 * @property {string} title
 * @property {boolean} defined A rules file defines the variant.
 * @property {string} white
 * @property {string} black
 * @property {string} result
 * @property {string} termination
 * @property {number | null} plies `null` if the moves are not known.
 */

/**
 * @typedef {object} Search A field that is left out matches every game.
 * @property {number} [index]
 * @property {number} [number]
 * @property {string} [player]
 * @property {string} [winner]
 * @property {string} [loser]
 * @property {string} [result]
 * @property {string} [termination]
 * @property {string} [order] "file", "longest" or "shortest".
 * @property {number} [page] From 0.
 */

/** @typedef {{ rows: Row[], matches: number, page: number, pages: number }} Listing */

/**
 * From the mover's side. The value of a forced result is the number of plies to it.
 * @typedef {{ kind: "centipawns" | "win-in" | "loss-in", value: number }} Score
 */

/**
 * For a piece's letter, that of the chess piece whose picture suits it, if any. Both are in lower case.
 * @typedef {Record<string, string | null | undefined>} Pictures
 */

/** @typedef {{ files: number, ranks: number, pictures: Pictures }} Equipment */

/**
 * @typedef {object} Replay
 * @property {Row} row
 * @property {Equipment} equipment
 * @property {string | null} offered_as The name under which its rules can be played here.
 * @property {Frame[]} frames
 * @property {(Score | null)[]} scores One for each move; empty if the file has none.
 * @property {string | null} problem Why the frames end before the moves do.
 */

/** @typedef {Record<Colour | "date", string>} Tags */

/** @typedef {{ ply: number, text: string }} Comment It follows `ply` moves. */

/** The engine understood the request and will not do it; trying again cannot help. */
export class Refused extends Error {}

/**
 * @param {object} request
 * @returns {Promise<any>}
 */
async function ask(request) {
  const { status, body } = await send(JSON.stringify(request));
  if (status === 200) return JSON.parse(body);
  // A server was started again with other rules, which must not judge this page's game.
  if (status === 409) location.reload();
  if (status === 413) throw new Refused("it is too long");
  throw status === 400 ? new Refused(JSON.parse(body).error) : new Error(`status ${status}`);
}

/** @type {string | undefined} */
let offerId;

/** @param {Line} line */
const bare = ({ variant, fen, moves }) => ({ variant, fen, moves, offer_id: offerId });

/** @returns {Promise<Setup>} */
export async function askSetup() {
  const setup = await ask({ ask: "setup" });
  offerId = setup.offer_id;
  return setup;
}

/** @type {(line: Line) => Promise<View>} */
export const askView = (line) => ask({ ask: "view", line: bare(line) });

/** @type {(line: Line, level: string, seed: number) => Promise<{ uci: string }>} */
export const askMove = (line, level, seed) => ask({ ask: "move", line: bare(line), level, seed });

/** @type {(line: Line, tags: Tags, comments: Comment[]) => Promise<{ pgn: string }>} */
export const askPgn = (line, tags, comments) =>
  ask({ ask: "pgn", line: bare(line), tags, comments });

/** @type {(search: Search) => Promise<Listing>} */
export const askListing = (search) => ask({ ask: "list", search });

/** @type {(index: number) => Promise<Replay>} */
export const askReplay = (index) => ask({ ask: "replay", index });
