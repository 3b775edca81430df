/** Starts the replay page, which shows whatever its address names. */

import { onPress } from "../dom.js";
import { guardDoubleClicks } from "../double-click.js";
import { proclaim, unreachable } from "../panel/status.js";
import { Refused, askSetup } from "../protocol.js";
import { capitalised } from "../words.js";
import { AddressWriter, readAddress } from "./address.js";
import { GameList } from "./game-list.js";
import { lookUp } from "./look-up.js";
import { Viewer } from "./viewer.js";

/** @param {Viewer} viewer */
function connectSteps(viewer) {
  const steps = [
    { id: "first", key: "Home", plies: -Infinity },
    { id: "back", key: "ArrowLeft", plies: -1 },
    { id: "forward", key: "ArrowRight", plies: 1 },
    { id: "last", key: "End", plies: Infinity },
  ];
  for (const { id, plies } of steps) onPress(id, () => viewer.goTo(viewer.ply + plies));
  window.addEventListener("keydown", (event) => {
    const step = steps.find(({ key }) => key === event.key);
    const taken = event.defaultPrevented || event.altKey || document.querySelector("dialog[open]");
    if (!step || taken) return;
    event.preventDefault();
    viewer.goTo(viewer.ply + step.plies);
  });
}

/**
 * @param {Viewer} viewer
 * @param {GameList | null} list
 */
function followAddress(viewer, list) {
  /** Counts addresses, so that a slow answer cannot replace a later one. */
  let visits = 0;
  async function show() {
    const visit = (visits += 1);
    const address = readAddress();
    const namesGame = address.row !== undefined || address.game !== undefined;
    list?.filter(address);
    if (namesGame) list?.close();
    else list?.open();
    try {
      const { replay, ply, notice } = await lookUp(address, list);
      if (visit !== visits) return;
      if (namesGame) list?.follow(replay.row);
      viewer.open(replay, ply, notice);
    } catch (error) {
      if (visit !== visits) return;
      if (!(error instanceof Refused)) return viewer.close(unreachable(error, show));
      const detail = `${capitalised(error.message)}.`;
      const action = list ? { label: "List", run: () => list.open() } : undefined;
      viewer.close({ headline: "No game to show", detail, tone: "bad", action });
    }
  }
  window.addEventListener("hashchange", show);
  void show();
}

async function start() {
  const { games_file } = await askSetup();
  const writer = new AddressWriter();
  const viewer = new Viewer((row, ply) =>
    writer.amend({ game: "", row: String(row.index + 1), ply: String(ply) }),
  );
  const list = games_file && new GameList(games_file, (filters) => writer.amend(filters));
  connectSteps(viewer);
  onPress("show-games", () => list?.open());
  followAddress(viewer, list);
}

guardDoubleClicks();
start().catch((error) => proclaim(unreachable(error, () => location.reload())));
