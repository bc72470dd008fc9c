// How each kind of Thumb field is read from an operand and written back.

import { SHIFTS, SPECIAL_REGISTERS, CONDITIONS, type ThumbOperandKind } from '../../../emulator/isa/thumb/fields.ts';
import { hex } from '../../hex.ts';
import {
  alternatives,
  LIST,
  NUMBER,
  registerKind,
  WORD,
  writeDistance,
  type OperandKind,
} from '../instructions/operands.ts';
import { CONDITION_NUMBERS } from './conditions.ts';
import { FLOAT_KINDS } from './float-operands.ts';
import { THUMB_REGISTERS } from './registers.ts';

/** What an instruction reads as pc is this far ahead of it. */
export const PC_LEAD = 4;

const BYTE_REPEATERS = [0x00000001, 0x00010001, 0x01000100, 0x01010101];

/** ThumbExpandImm of the manual. */
function expandConstant(bits: number): number {
  if (bits < 0x400) return (bits & 0xff) * BYTE_REPEATERS[bits >> 8]!;
  return ((0x80 | (bits & 0x7f)) << (32 - (bits >> 7))) >>> 0;
}

/** The twelve bits that expand to a value, if any do. */
function compressConstant(number: number): number | undefined {
  if (Math.abs(number) >= 2 ** 32) return undefined;
  const value = number >>> 0;
  if (value < 0x100) return value;
  const rotation = Math.clz32(value) + 8;
  const candidates = [
    (rotation << 7) | ((value >>> (32 - rotation)) & 0x7f),
    0x100 | (value & 0xff),
    0x200 | (value >>> 24),
    0x300 | (value & 0xff),
  ];
  return candidates.find((bits) => expandConstant(bits) === value);
}

/** Its own inverse. */
function invertJBits(distance: number): number {
  return distance >= 0 && distance < 2 ** 24 ? distance ^ (0b11 << 22) : distance;
}

export function decodeLabel({ label, forward_label, far_label }: Readonly<Record<string, number>>): number | undefined {
  const distance = label ?? forward_label ?? (far_label === undefined ? undefined : invertJBits(far_label));
  return distance === undefined ? undefined : distance + PC_LEAD;
}

function writeShift(shift: number, amount: number): string {
  if (amount === 0 && SHIFTS[shift] === 'ror') return 'rrx';
  return `${SHIFTS[shift]} #${amount === 0 && SHIFTS[shift] !== 'lsl' ? 32 : amount}`;
}

/** Three or more of r0 to r12 in a row make a range. */
function writeRegisters(mask: number, through: string): string[] {
  const lowestFirst = (mask & 0x1fff).toString(2).split('').reverse().join('');
  const { names } = THUMB_REGISTERS;
  const numbered = [...lowestFirst.matchAll(/1{3,}|1/g)].map(({ 0: run, index }) =>
    run.length === 1 ? names[index]! : names[index]! + through + names[index + run.length - 1]!,
  );
  return [...numbered, ...names.filter((_, number) => number > 12 && mask & (1 << number))];
}

/** The first name of each number is the one to write. */
function wordKind(noun: string, numbers: ReadonlyMap<string, number>, shown = [...numbers.keys()]): OperandKind {
  return {
    shape: WORD,
    noun,
    read: ({ word }) => numbers.get(word!),
    write: (value) => [...numbers].find(([, number]) => number === value)?.[0] ?? `#${value}`,
    allowed: () => alternatives(shown),
  };
}

const SPECIALS = Object.entries(SPECIAL_REGISTERS);
const FLAG_HOLDERS = SPECIALS.filter(([, number]) => number <= SPECIAL_REGISTERS.xpsr);
const SPECIAL_NUMBERS = new Map<string, number>([
  ...SPECIALS,
  ...FLAG_HOLDERS.map(([name, number]) => [`${name}_nzcvq`, number] as const),
  ['psr', SPECIAL_REGISTERS.xpsr],
]);

const GE_FLAG_NUMBERS = new Map(
  FLAG_HOLDERS.flatMap(([name, number]) => [[`${name}_g`, number] as const, [`${name}_nzcvqg`, number + 4] as const]),
);

const BARRIER = wordKind('option', new Map([['sy', 15]]), ['sy', 'a number from 0 to 15']);
/** The names that other profiles give to the options that this one reserves. */
const OTHER_BARRIERS = new Map(Object.entries({ st: 14, ish: 11, ishst: 10, nsh: 7, nshst: 6, osh: 3, oshst: 2 }));

const LABEL = { shape: NUMBER, noun: 'distance to the label' };
const NOT_AN_OPERAND = { shape: '', write: String };

export const THUMB_KINDS: Readonly<Record<ThumbOperandKind, OperandKind>> = {
  register: registerKind(THUMB_REGISTERS.names),
  number: { shape: NUMBER, write: String },
  'modified-immediate': {
    shape: NUMBER,
    read: ({ value }) => compressConstant(value),
    write: (bits) => (expandConstant(bits) < 0x1000 ? String(expandConstant(bits)) : hex(expandConstant(bits))),
    allowed: () => 'a byte shifted left by any amount, or a pattern 0x00XY00XY, 0xXY00XY00 or 0xXYXYXYXY',
  },
  'right-shift-amount': {
    shape: NUMBER,
    noun: 'shift',
    read: ({ value }) => (value >= 1 && value <= 32 ? value % 32 : undefined),
    write: (amount) => String(amount || 32),
    allowed: () => 'from 1 to 32',
  },
  // The notation spells out each shift, so this is never read.
  shift: { shape: '', write: (shift, { amount }) => writeShift(shift, amount!) },
  'highest-bit': {
    shape: NUMBER,
    noun: 'width',
    read: ({ value }, { lsb = NaN }) => (value >= 1 ? lsb + value - 1 : undefined),
    write: (msb, { lsb }) => String(msb - lsb! + 1),
    allowed: (_, { lsb = 0 }) => `from 1 to ${32 - lsb}`,
  },
  label: { ...LABEL, write: (distance) => writeDistance(distance + PC_LEAD) },
  'far-label': {
    ...LABEL,
    read: ({ value }) => invertJBits(value),
    write: (bits) => writeDistance(invertJBits(bits) + PC_LEAD),
  },
  'register-list': {
    shape: LIST,
    noun: 'registers in the list',
    write: (mask) => `{${writeRegisters(mask, '-').join(', ')}}`,
    allowed: ({ high }) => alternatives(writeRegisters(high, ' to ')),
  },
  condition: wordKind('condition', CONDITION_NUMBERS, CONDITIONS),
  'special-register': wordKind('special register', SPECIAL_NUMBERS, Object.keys(SPECIAL_REGISTERS)),
  'ge-flags': wordKind('special register', GE_FLAG_NUMBERS, ['apsr_g', 'apsr_nzcvqg']),
  'interrupt-masks': wordKind('operand', new Map(Object.entries({ i: 2, f: 1, if: 3, fi: 3 })), ['i', 'f', 'if']),
  'barrier-option': {
    ...BARRIER,
    read: (operand, earlier) =>
      operand.word === undefined
        ? operand.value
        : (BARRIER.read!(operand, earlier) ?? OTHER_BARRIERS.get(operand.word)),
  },
  ...FLOAT_KINDS,
  'it-mask': NOT_AN_OPERAND,
  switch: NOT_AN_OPERAND,
};
