/** The two players, each with a lane of the race meter, its hand, or the pieces that it has taken. */

import { element } from "../dom.js";
import { figure } from "../figure.js";
import { colourOf, kingOf, nameOf, originInHand } from "../men.js";
import { counted } from "../words.js";
import { labelParts } from "./labels.js";

/** @import { Colour, Frame, Pictures } from "../protocol.js" */

/** @typedef {{ colour: Colour, name: string, note: string, isYou?: boolean }} Player */

/** From the first rank to the last. A longer way round shows as an empty lane. */
const LANE_STEPS = 7;

/** @param {number | null} steps */
function lane(steps) {
  const run = steps === null ? 0 : LANE_STEPS - steps;
  const segments = Array.from({ length: LANE_STEPS }, (_, step) =>
    element("i", step < run ? { class: "run" } : {}),
  );
  const words = steps === null ? "Blocked" : steps === 0 ? "Home" : counted(steps, "step");
  return [
    element("span", { class: "lane", "aria-hidden": "true" }, ...segments),
    element("span", { class: "steps" }, words),
  ];
}

/**
 * Lettered tokens come first, then the chess pieces from the king down.
 * @param {string[]} letters
 * @param {Pictures} pictures
 */
function sorted(letters, pictures) {
  const order = (/** @type {string} */ letter) =>
    "kqrbnp".indexOf(pictures[letter.toLowerCase()] ?? "?");
  return letters.toSorted(
    (one, another) => order(one) - order(another) || one.localeCompare(another),
  );
}

/**
 * @param {Colour} colour
 * @param {Frame[]} frames
 * @param {Pictures} pictures
 */
function captures(colour, frames, pictures) {
  const gone = frames.flatMap(({ move }) =>
    move?.captured ? [move.captured, ...move.exploded.map(({ piece }) => piece)] : [],
  );
  const taken = sorted(
    gone.filter((letter) => colourOf(letter) !== colour),
    pictures,
  );
  return element("span", { class: "captures" }, ...taken.map((letter) => figure(letter, pictures)));
}

/**
 * @param {string} letters
 * @param {Pictures} pictures
 * @param {boolean} isYours If so, its pieces are buttons, which the board watches.
 */
function hand(letters, pictures, isYours) {
  const kinds = sorted([...new Set(letters)], pictures).map((letter) => {
    const count = letters.split(letter).length - 1;
    const label = `${nameOf(letter, pictures)}: ${count} in hand`;
    const names = { "aria-label": label, title: label };
    const kind = isYours
      ? element("button", { ...names, type: "button", "data-origin": originInHand(letter) })
      : element("span", { ...names, role: "img" });
    kind.append(figure(letter, pictures), element("b", {}, count > 1 ? String(count) : ""));
    return kind;
  });
  return element("span", { class: isYours ? "hand yours" : "hand" }, ...kinds);
}

/**
 * @param {Player} player
 * @param {Frame[]} frames
 * @param {Pictures} pictures
 */
function standing({ colour, isYou = false }, frames, pictures) {
  const { race, hands, checks_left } = frames[frames.length - 1];
  if (race) return lane(race[colour]);
  const pieces = hands ? hand(hands[colour], pictures, isYou) : captures(colour, frames, pictures);
  if (!checks_left) return [pieces];
  return [
    pieces,
    element("span", { class: "checks" }, `${counted(checks_left[colour], "check")} left`),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Player[]} players From the top down.
 * @param {Frame[]} frames The game up to the position shown.
 * @param {Pictures} pictures
 */
export function showPlayers(root, players, frames, pictures) {
  const { race, turn, outcome } = frames[frames.length - 1];
  const rows = players.map((player) => {
    const { colour, name, note } = player;
    const label = labelParts(name, players.find((it) => it !== player)?.name ?? "");
    if (note) label.push(element("small", {}, note));
    const row = element(
      "div",
      { class: "player", "data-colour": colour },
      element(
        "span",
        { class: "token", role: "img", "aria-label": colour },
        figure(kingOf(colour)),
      ),
      element("span", { class: "name", title: name }, ...label),
      ...standing(player, frames, pictures),
    );
    row.classList.toggle("to-move", colour === turn && !outcome);
    row.classList.toggle("blocked", race?.[colour] === null);
    return row;
  });
  const focused = root.querySelector(":focus")?.getAttribute("data-origin");
  root.replaceChildren(...rows);
  [...root.querySelectorAll("button")].find(({ dataset }) => dataset.origin === focused)?.focus();
}
