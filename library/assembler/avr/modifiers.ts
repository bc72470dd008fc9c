// `lo8(…)`, `pm(…)` and the like: they take one byte of a value, or count it in words of program memory.

import type { Assembly } from '../assembly.ts';
import type { Datum, Modifier } from '../dialect.ts';
import type { Expression } from '../expressions/symbols.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail } from '../text/line.ts';

/** Which byte each takes, by its place in the names of relocations. */
const BYTE_NAMES = ['LO8', 'HI8', 'HH8', 'MS8'];
const BYTE_INDEXES: Readonly<Record<string, number>> = { lo8: 0, hi8: 1, hh8: 2, hlo8: 2, hhi8: 3 };

const BYTE = /(?:pm_(?:lo8|hi8|hh8)|lo8|hi8|hh8|hlo8|hhi8)\s*\(/iy;
const DATA_BYTE = /(?:lo8|hi8|hh8|hlo8)\s*\(/iy;
const WORDS = /(?:pm|gs)\s*\(/iy;
const NEGATED_WORDS = /-\s*\(\s*(?:pm|gs)\s*\(/iy;

const nameIn = (opening: string): string => opening.slice(0, -1).trim().toLowerCase();

function byteOf(index: number, droppedBits = 0): Modifier['apply'] {
  return (value) => (value >> BigInt(8 * index + droppedBits)) & 0xffn;
}

function closed(expression: Expression, brackets: number, cursor: Cursor): Expression {
  for (let count = 0; count < brackets; count++) cursor.expect(')');
  return expression;
}

/** The operand of `ldi` and the other instructions that take a byte. */
export function readByteOperand(cursor: Cursor, readExpression: () => Expression): Datum {
  const spot = cursor.spot();
  const opening = cursor.takeMatch(BYTE);
  if (!opening) return { expression: readExpression() };
  const name = nameIn(opening);
  const index = BYTE_INDEXES[name.replace('pm_', '')]!;
  const isNegated = cursor.takeMatch(NEGATED_WORDS) !== undefined;
  const inner = isNegated ? 'pm' : cursor.takeMatch(WORDS)?.slice(0, 2).toLowerCase();
  if (inner && (name.startsWith('pm_') || index === 3)) fail(spot, '`pm` and `gs` go inside `lo8`, `hi8` or `hh8`');
  const operand = closed(readExpression(), 1 + Number(isNegated) + Number(inner !== undefined), cursor);

  const countsWords = inner !== undefined || name.startsWith('pm_');
  const family = `R_AVR_${BYTE_NAMES[index]}_LDI`;
  const relocation = countsWords ? `${family}_PM` : family;
  return {
    expression: isNegated ? { kind: 'unary', operator: '-', operand } : operand,
    modifier: {
      apply: byteOf(index, Number(countsWords)),
      relocation: inner === 'gs' && index < 2 ? `${family}_GS` : relocation,
      negatedRelocation: `${relocation}_NEG`,
    },
  };
}

/** An item of `.byte`, `.word` or the like. */
export function readDatum(cursor: Cursor, byteCount: number, assembly: Assembly): Datum {
  const spot = cursor.spot();
  const opening = cursor.takeMatch(DATA_BYTE) ?? cursor.takeMatch(WORDS);
  const expression = closed(assembly.readExpression(cursor), opening ? 1 : 0, cursor);
  if (!opening) return { expression };
  const index = BYTE_INDEXES[nameIn(opening)];
  if (byteCount !== (index === undefined ? 2 : 1))
    fail(spot, '`pm` and `gs` go in `.word`, and `lo8` and `hi8` in `.byte`');
  if (index === undefined)
    return { expression, modifier: { apply: (value) => value >> 1n, relocation: 'R_AVR_16_PM' } };
  return { expression, modifier: { apply: byteOf(index), relocation: `R_AVR_8_${['LO8', 'HI8', 'HLO8'][index]}` } };
}
