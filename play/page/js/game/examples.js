/** The positions that the rules sheet links to, each of which says what to try in it. */

/**
 * What to try in a position, if it is one of the examples.
 * @param {{ variant: string, fen: string | null }} start
 */
export function taskOf({ variant, fen }) {
  const example = [...document.querySelectorAll("a")].find(({ search }) => {
    const link = new URLSearchParams(search);
    return fen !== null && link.get("variant") === variant && link.get("fen") === fen;
  });
  return example?.dataset.task;
}
