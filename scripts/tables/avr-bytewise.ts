// What the macros of native/avr/dilithium/tuned do to the ranges of their registers, and the constants that keep
// each step within its own. Every function fails unless its step is right for all inputs.

import { Q } from '../../library/reference/dilithium.ts';
import { byteMultiples, centred, mod, multiply } from '../../library/reference/modular.ts';
import { between, isInside, minus, plus, proveInside, shifted, times, type Interval } from './interval.ts';

/** Registers that hold a number in `range`, which is congruent to the value that they stand for plus `offset`. */
export interface Held {
  readonly range: Interval;
  readonly offset: number;
}

const BYTE = between(0, 255);
const THREE_BYTES = between(0, 2 ** 24 - 1);
const SHORT_FOLD = between(0, 2 ** 31 - 1);
const WIDE_FOLD = between(0, 2 ** 32 - 1);

/** A lift that is a multiple of this takes one instruction. */
export const TOP_BYTE = 2 ** 24;

export const lifted = ({ range, offset }: Held, lift: number): Held => ({
  range: shifted(range, lift),
  offset: mod(offset + lift, Q),
});
export const sum = (a: Held, b: Held): Held => ({ range: plus(a.range, b.range), offset: mod(a.offset + b.offset, Q) });
export const difference = (a: Held, b: Held): Held => ({
  range: minus(a.range, b.range),
  offset: mod(a.offset - b.offset, Q),
});

/** The smallest multiples span the least, which makes the fewest folds wide. */
export const smallestMultiples = (w: number): number[] =>
  [0, 1, 2].map((byte) => centred(multiply(w, 256 ** byte, Q), Q));

export function product({ range, offset }: Held, multiples: readonly number[]): Held {
  proveInside('An operand', range, THREE_BYTES);
  const bytes = [BYTE, BYTE, between(0, range.high >> 16)];
  return {
    range: bytes.map((byte, index) => times(byte, multiples[index]!)).reduce(plus),
    offset: multiply(offset, multiples[0]!, Q),
  };
}

export const tableProduct = (operand: Held, w: number): Held => product(operand, byteMultiples(w, Q));

export const needsWideFold = ({ range }: Held): boolean => !isInside(range, SHORT_FOLD);

export function folded({ range, offset }: Held, isWide: boolean): Held {
  proveInside('A word that is folded', range, isWide ? WIDE_FOLD : SHORT_FOLD);
  const most = 2 ** 23 - 1 + 8191 * Math.floor(range.high / 2 ** 23);
  return { range: proveInside('A fold', between(0, most), THREE_BYTES), offset };
}

/** The least lift of the top byte that leaves no negative number. There is none if a short fold takes the word. */
export const coarseLift = (word: Held): number =>
  needsWideFold(word) ? Math.ceil(-word.range.low / TOP_BYTE) * TOP_BYTE : 0;

/** The least lift that leaves no number below `floor`, and the offset at `wanted`. */
export function exactLift({ range, offset }: Held, wanted = 0, floor = 0): number {
  const least = floor - range.low;
  return least + mod(wanted - offset - least, Q);
}
