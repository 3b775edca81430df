/** Starts the game page and connects its buttons. */

import { sheet, tell } from "../dialogs.js";
import { byId, onPress } from "../dom.js";
import { showStatus, unreachable } from "../panel/status.js";
import { Refused, askSetup } from "../protocol.js";
import { capitalised } from "../words.js";
import { Club } from "./club.js";
import { downloadPgn } from "./download.js";
import { recordTable } from "./record-tables.js";

/** @import { Variant } from "../protocol.js" */

/** @param {() => Promise<void>} work */
function attempt(work) {
  work().catch((error) => {
    if (error instanceof Refused)
      void tell("That cannot be played", `${capitalised(error.message)}.`);
    else showStatus(unreachable(error, () => location.reload()));
  });
}

/**
 * @param {Club} club
 * @param {Variant[]} variants
 */
function connectButtons(club, variants) {
  onPress("new-game", () => attempt(() => club.offerNewGame()));
  onPress("change-game", () => attempt(() => club.offerNewGame()));
  onPress("hint", () => void club.session?.askHint());
  onPress("undo", () => club.session?.undo());
  onPress("download", () => {
    const game = club.session?.game;
    if (game) attempt(() => downloadPgn(game));
  });

  const record = sheet("record-dialog");
  onPress("show-record", () => {
    const tables = variants.map((variant) => recordTable(variant, club.record));
    byId("record-tables", HTMLElement).replaceChildren(...tables);
    record.showModal();
  });

  const rules = sheet("rules-dialog");
  onPress("show-rules", () => {
    document.getElementById(`rules-${club.session?.game.variant}`)?.setAttribute("open", "");
    rules.showModal();
  });
}

attempt(async () => {
  showStatus({ headline: "Setting up the board…", detail: "" });
  const { variants, games_file } = await askSetup();
  byId("replay-link", HTMLElement).hidden = !games_file;
  const club = new Club(variants, attempt);
  connectButtons(club, variants);
  await club.restore();

  const link = new URLSearchParams(location.search);
  const fen = link.get("fen");
  if (fen === null) return;
  // A reload must come back to the game, not to this offer.
  history.replaceState(null, "", location.pathname);
  await club.offerPosition(link.get("variant") ?? variants[0].name, fen);
});
