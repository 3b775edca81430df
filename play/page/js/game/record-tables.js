/** The record as one table for each game. */

import { element } from "../dom.js";
import { levelTitle } from "../words.js";

/** @import { Variant } from "../protocol.js" */
/** @import { PlayerRecord } from "./record.js" */

/**
 * @param {Variant} variant
 * @param {PlayerRecord} record
 */
export function recordTable({ name: variant, title, has_draws, levels }, record) {
  const columns = has_draws ? ["Won", "Drawn", "Lost"] : ["Won", "Lost"];
  const headings = [title, ...columns].map((text) => element("th", {}, text));
  const rows = levels.map(({ name }) => {
    const { wins, draws, losses } = record.against(variant, name);
    const cells = (has_draws ? [wins, draws, losses] : [wins, losses]).map((count) =>
      element("td", count ? {} : { class: "none" }, String(count)),
    );
    return element("tr", {}, element("th", { scope: "row" }, levelTitle(name)), ...cells);
  });
  return element(
    "table",
    { class: "record", "aria-label": title },
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows),
  );
}
