/** Starts the replay page. The address names the game shown, as `#row=N`. */

import { onPress } from "../dom.js";
import { showStatus, unreachable } from "../panel/status.js";
import { Refused, askReplay, askSetup } from "../protocol.js";
import { capitalised } from "../words.js";
import { GameList } from "./game-list.js";
import { Viewer } from "./viewer.js";

/** @param {unknown} error */
function report(error) {
  showStatus(
    error instanceof Refused
      ? { headline: "No game to show", detail: `${capitalised(error.message)}.`, tone: "bad" }
      : unreachable(error, () => location.reload()),
  );
}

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

/** @param {Viewer} viewer */
async function showAddressed(viewer) {
  const { hash } = location;
  const row = Number(/^#row=([1-9]\d{0,8})$/.exec(hash)?.[1] ?? 1);
  const replay = await askReplay(row - 1);
  if (hash === location.hash) viewer.open(replay);
}

async function start() {
  const { variants, games_file } = await askSetup();
  const viewer = new Viewer(variants.map(({ name }) => name));
  connectSteps(viewer);
  if (games_file) {
    const list = new GameList(games_file);
    onPress("show-games", () => list.open());
    if (!location.hash) list.open();
  }
  window.addEventListener("hashchange", () => void showAddressed(viewer).catch(report));
  await showAddressed(viewer);
}

start().catch(report);
