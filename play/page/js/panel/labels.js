/** Two players' labels, drawn so that what tells them apart is the last part to be cut. */

import { element } from "../dom.js";

/** Of the text that two values share, this much is kept with the part that differs. */
const LEAD_IN = /[\p{L}\p{N}.]{0,4}$/u;
/** The setting or the word that the text ends in. */
const LAST_FIELD = /[^,:/ ]*$/;
const FIELD_END = /[,:/ ]|$/;

/**
 * Splits a label around its first difference from another. Against `…=120`, the label
 * `engine:nodes=100,temperature=60` can then shrink to "en…temperature=60", and to "e…te…60".
 * @param {string} label
 * @param {string} rival
 */
export function labelParts(label, rival) {
  const [letters, others] = [[...label], [...rival]];
  const differs = letters.findIndex((letter, index) => letter !== others[index]);
  if (differs <= 0) return [element("span", {}, label)];
  const [shared, own] = [letters.slice(0, differs).join(""), letters.slice(differs).join("")];
  const [field, value] = [LAST_FIELD, LEAD_IN].map((pattern) => shared.search(pattern));
  const end = shared.length + 1 + own.slice(1).search(FIELD_END);
  const parts = {
    head: label.slice(0, field),
    key: label.slice(field, value),
    value: label.slice(value, end),
    tail: label.slice(end),
  };
  return Object.entries(parts).flatMap(([name, text]) =>
    text ? [element("span", { class: text.length > 3 ? `${name} long` : name }, text)] : [],
  );
}
