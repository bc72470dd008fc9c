import type { Board } from '../../../emulator/boards.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';
import type { Dialect } from '../dialect.ts';
import { ThumbAssembler } from './assembler.ts';

const NOP = [0x00, 0xbf];
/** `mov r8, r8` */
const OLD_NOP = [0xc0, 0x46];
const WIDE_NOP = [0xaf, 0xf3, 0x00, 0x80];

/** An odd byte stays zero, then comes a narrow `nop` if one is needed, and the rest are wide where there are such. */
function fillWithNops(padding: Uint8Array, board: Board): void {
  const [narrow, wide] = featuresOf(board).includes('armv7m') ? [NOP, WIDE_NOP] : [OLD_NOP, [...OLD_NOP, ...OLD_NOP]];
  if (padding.length & 2) padding.set(narrow, padding.length & 1);
  for (let offset = padding.length & 3; offset < padding.length; offset += 4) padding.set(wide, offset);
}

/** A word that holds the distance to a function has its Thumb bit, so that adding the base gives a pointer. */
const readDatum: Dialect['readDatum'] = (cursor, byteCount, assembly) => {
  const expression = assembly.readExpression(cursor);
  const isDistance = byteCount === 4 && expression.kind === 'binary' && expression.operator === '-';
  if (!isDistance || expression.left.kind !== 'symbol') return { expression };
  const { symbol } = expression.left;
  return { expression, modifier: { apply: (distance) => (symbol.type === 'function' ? distance + 1n : distance) } };
};

export const THUMB_DIALECT: Dialect = {
  punctuation: { comment: '@', separator: ';', wordCharacters: '[]{}' },
  wordBytes: 4,
  defaultAlignment: 4,
  fillWithNops,
  sizeMultiple: ({ kind, alignment }) => (kind === 'code' ? Math.min(alignment, 4) : 1),
  readDatum,
  dataRelocations: { 1: 'R_ARM_ABS8', 2: 'R_ARM_ABS16', 4: 'R_ARM_ABS32', relative: 'R_ARM_REL32' },
  start: (assembly) => new ThumbAssembler(assembly),
};
