// Which rows of a listing the debugger shows, and what they cost.

import { countUpTo, hex, type CallRow, type InstructionRow, type Listing } from '../../library/index.ts';
import type { Costs } from './session.ts';

export const CODE_FORMS = { source: 'Source', unfolded: 'Source, all unfolded', disassembly: 'Disassembly' };

export type CodeForm = keyof typeof CODE_FORMS;

export type CodeRow = InstructionRow | CallRow;

export const endOf = (row: CodeRow): number => (row.kind === 'call' ? row.endAddress : row.address + 1);

/** Indices into the listing. All that lies inside a call is deeper than the call. */
export function shownRows(
  listing: Listing,
  form: CodeForm,
  isOpen: (row: CallRow, index: number) => boolean,
): number[] {
  const shown = [];
  let foldedDepth = Infinity;
  for (let index = 0; index < listing.length; index++) {
    const row = listing[index]!;
    if (row.depth > foldedDepth || (form === 'disassembly' && row.kind !== 'instruction')) continue;
    foldedDepth = row.kind === 'call' && !isOpen(row, index) ? row.depth : Infinity;
    shown.push(index);
  }
  return shown;
}

/** In the whole run. Undefined if it never runs. */
export function cyclesOf({ addresses, cyclesBefore }: Costs, row: CodeRow): number | undefined {
  const [from, to] = [row.address, endOf(row)].map((limit) => countUpTo(addresses, limit - 1, (address) => address));
  return from === to ? undefined : cyclesBefore[to!]! - cyclesBefore[from!]!;
}

/** A line of source stands for all its expansions, and a disassembled instruction for itself. */
export function placeOf(row: CodeRow, form: CodeForm): string {
  const isDisassembled = form === 'disassembly' || (row.kind === 'instruction' && row.statement !== undefined);
  return isDisassembled || !row.file ? hex(row.address) : `${row.file}:${row.line}`;
}
