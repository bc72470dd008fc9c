import { quote } from './line.ts';

const MOST_EDITS = 2;

/** The end of a message that offers the nearest of `known`, or nothing if none is near. */
export function suggestion(written: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let fewestEdits = Math.min(MOST_EDITS, Math.ceil(written.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - written.length) >= fewestEdits || candidate.length > 64) continue;
    const edits = countEdits(written, candidate);
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest === undefined ? '' : `; did you mean ${quote(nearest)}?`;
}

/** Insertions, deletions, replacements, and swaps of neighbours. */
function countEdits(from: string, to: string): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= from.length; row++) {
    const [above, edits] = [rows[row - 1]!, [row]];
    for (let column = 1; column <= to.length; column++) {
      const replaced = above[column - 1]! + Number(from[row - 1] !== to[column - 1]);
      const isSwap = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const swapped = isSwap ? rows[row - 2]![column - 2]! + 1 : Infinity;
      edits.push(Math.min(replaced, swapped, above[column]! + 1, edits[column - 1]! + 1));
    }
    rows.push(edits);
  }
  return rows[from.length]![to.length]!;
}
