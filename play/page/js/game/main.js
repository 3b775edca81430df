/** Starts the game page and connects its buttons. */

import { sheet } from "../dialogs.js";
import { byId, onPress } from "../dom.js";
import { guardDoubleClicks } from "../double-click.js";
import { proclaim, showStatus, unreachable } from "../panel/status.js";
import { askSetup } from "../protocol.js";
import { Club } from "./club.js";
import { downloadPgn } from "./download.js";
import { followAddress, followLink, forgetLink } from "./links.js";
import { recordTable } from "./record-tables.js";
import { RulesSheet } from "./rules-sheet.js";

/** @param {Club} club */
function connectButtons(club) {
  onPress("new-game", () => void club.offerNewGame());
  onPress("change-game", () => void club.offerNewGame());
  onPress("hint", () => void club.hint());
  onPress("undo", () => void club.undo());
  onPress("download", () => {
    const { session } = club;
    if (session) void club.attempt(() => downloadPgn(session));
  });

  const record = sheet("record-dialog");
  onPress("show-record", () => {
    const tables = club.variants.map((variant) => recordTable(variant, club.record));
    byId("record-tables", HTMLElement).replaceChildren(...tables);
    record.showModal();
  });

  const rules = new RulesSheet(
    club.variants,
    (query) => void club.attempt(() => followLink(club, query)),
  );
  onPress("show-rules", () => rules.open(club.session?.variant ?? club.variants[0]));
}

async function start() {
  showStatus({ headline: "Setting up the board…", detail: "", isWaiting: true });
  const setup = await askSetup();
  byId("replay-link", HTMLElement).hidden = !setup.games_file;
  const club = new Club(setup, forgetLink);
  connectButtons(club);
  await club.attempt(async () => {
    await club.restore();
    await followAddress(club);
  });
}

guardDoubleClicks();
start().catch((error) => proclaim(unreachable(error, () => location.reload())));
