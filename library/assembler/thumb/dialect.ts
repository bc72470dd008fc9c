import type { Dialect } from '../dialect.ts';
import { ThumbAssembler } from './assembler.ts';

const NOP = [0x00, 0xbf];
const WIDE_NOP = [0xaf, 0xf3, 0x00, 0x80];

/** An odd byte stays zero, then comes a narrow `nop` if one is needed, and the rest are wide. */
function fillWithNops(padding: Uint8Array): void {
  if (padding.length & 2) padding.set(NOP, padding.length & 1);
  for (let offset = padding.length & 3; offset < padding.length; offset += 4) padding.set(WIDE_NOP, offset);
}

export const THUMB_DIALECT: Dialect = {
  punctuation: { comment: '@', separator: ';', wordCharacters: '[]{}' },
  wordBytes: 4,
  defaultAlignment: 4,
  fillWithNops,
  sizeMultiple: ({ kind, alignment }) => (kind === 'code' ? Math.min(alignment, 4) : 1),
  readDatum: (cursor, _, assembly) => ({ expression: assembly.readExpression(cursor) }),
  dataRelocations: { 1: 'R_ARM_ABS8', 2: 'R_ARM_ABS16', 4: 'R_ARM_ABS32', relative: 'R_ARM_REL32' },
  start: (assembly) => new ThumbAssembler(assembly),
};
