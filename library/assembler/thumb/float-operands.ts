// The operands of floating-point instructions: how they are read, and the kinds of field that they fill.

import type { ThumbOperandKind } from '../../../emulator/isa/thumb/fields.ts';
import type { Assembly } from '../assembly.ts';
import { NUMBER, type Operand, type OperandKind } from '../instructions/operands.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail } from '../text/line.ts';
import { DOUBLE, SINGLE, type FloatRegister, type ThumbRegisters } from './registers.ts';

/** `d0[1]` */
const HALF = 'half of a double register';
const LISTS = { [SINGLE]: 'list of single registers', [DOUBLE]: 'list of double registers' };

/** By lower-case name, as the rows spell them. */
const KEYWORDS = new Map(['fpscr', 'APSR_nzcv'].map((name) => [name.toLowerCase(), name]));
const DECIMAL = /#?\s*[-+]?\d+(?:\.\d*(?:e[-+]?\d+)?|e[-+]?\d+)/iy;

const wordsIn = ({ shape }: FloatRegister): number => (shape === DOUBLE ? 2 : 1);

/** Undefined, with nothing taken, if the operand is one that other instructions have too. */
export function takeFloatOperand(
  cursor: Cursor,
  mnemonic: string,
  registers: ThumbRegisters,
  assembly: Assembly,
): Operand | undefined {
  const spot = cursor.spot();
  if (cursor.take('{')) return { ...readList(cursor, registers), spot };
  const keyword = KEYWORDS.get(cursor.peekWord().toLowerCase());
  if (keyword) {
    cursor.skip(keyword.length);
    return { shape: keyword, value: 0, spot };
  }
  const decimal = /^(vmov$|vcmp)/.test(mnemonic) && cursor.takeMatch(DECIMAL);
  if (decimal) return { shape: NUMBER, value: Number(decimal.replace('#', '')), spot };

  const register = registers.takeFloat(cursor);
  if (register?.shape !== DOUBLE || !cursor.take('[')) return register && { ...register, spot };
  const value = register.value + assembly.readCount(cursor, 'the half of a double register', 1);
  cursor.expect(']');
  return { shape: HALF, value, spot };
}

function readList(cursor: Cursor, registers: ThumbRegisters): Pick<Operand, 'shape' | 'value'> {
  const next = (): FloatRegister => registers.takeFloat(cursor) ?? cursor.expected('a floating-point register');
  const spot = cursor.spot();
  const first = next();
  let last = first;
  while (cursor.next === '-' || cursor.next === ',') {
    const isRange = cursor.next === '-';
    cursor.skip(1);
    const register = next();
    const follows = isRange ? register.value > last.value : register.value === last.value + wordsIn(last);
    if (register.shape !== first.shape || !follows) fail(spot, 'the registers must be of one size, and consecutive');
    last = register;
  }
  cursor.expect('}');
  return { shape: LISTS[first.shape], value: 256 * first.value + last.value + wordsIn(last) - first.value };
}

/** VFPExpandImm of the manual. */
function expandReal(bits: number): number {
  return (bits & 0x80 ? -1 : 1) * (1 + (bits & 15) / 16) * 2 ** ((((bits >> 4) & 7) ^ 4) - 3);
}

const REALS = Array.from({ length: 256 }, (_, bits) => expandReal(bits));
const REAL_WORDS = new Uint32Array(Float32Array.from(REALS).buffer);

/** Whether `vmov` can make the number that has these 32 bits. */
export function isFloatImmediate(word: number): boolean {
  return REAL_WORDS.includes(word >>> 0);
}

/** A whole number that is not one of the constants is taken for the bits of one. */
function compressReal({ value }: Operand): number | undefined {
  const bits = REALS.indexOf(Math.fround(value));
  if (bits >= 0) return bits;
  return Number.isInteger(value) && isFloatImmediate(value) ? REAL_WORDS.indexOf(value >>> 0) : undefined;
}

function listKind(shape: FloatRegister['shape'], name: (single: number) => string): OperandKind {
  return {
    shape: LISTS[shape],
    write(list) {
      const [first, last] = [list >> 8, (list >> 8) + (list & 0xff) - 1].map(name);
      return first === last ? `{${first}}` : `{${first}-${last}}`;
    },
  };
}

const singleName = (number: number): string => `s${number}`;
const doubleName = (single: number): string => `d${single >> 1}`;

export const FLOAT_KINDS = {
  'single-register': { shape: SINGLE, noun: 'register', write: singleName, allowed: () => 'its destination again' },
  'next-single-register': {
    shape: SINGLE,
    noun: 'second register',
    read: ({ value }) => value - 1,
    write: (_, { sm }) => singleName(sm! + 1),
    allowed: (_, { sm }) => singleName(sm! + 1),
  },
  'double-register': { shape: DOUBLE, write: doubleName },
  'double-half': { shape: HALF, write: (single) => `${doubleName(single)}[${single & 1}]` },
  'single-list': listKind(SINGLE, singleName),
  'double-list': listKind(DOUBLE, doubleName),
  'float-immediate': {
    shape: NUMBER,
    read: compressReal,
    write: (bits) => String(expandReal(bits)).replace(/^-?\d+$/, '$&.0'),
    allowed: () => '±n / 2^e, for n from 16 to 31 and e from 0 to 7',
  },
  'integer-bits': {
    shape: NUMBER,
    noun: 'number of fraction bits',
    read: ({ value }, { bytes }) => 8 * bytes! - value,
    write: (bits, { bytes }) => String(8 * bytes! - bits),
    allowed: (_, { bytes }) => (bytes === 2 ? 'from 0 to 16' : 'from 1 to 32'),
  },
} as const satisfies Partial<Record<ThumbOperandKind, OperandKind>>;
