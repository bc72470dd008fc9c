// The digits with which the AVR's tuned Kyber transforms multiply, and the ranges that its macros give.

import { mod, multiply } from '../../library/reference/modular.ts';
import { KYBER } from '../../library/reference/ntt.ts';
import { between, hull, plus, proveInside, shifted, sizeOf, times, type Interval } from './interval.ts';
import { upTo } from './lists.ts';

const { q: Q } = KYBER;
const UNSIGNED = between(0, 0xffff);

export const BIAS = 9 * Q;
export const RECIPROCAL_BYTE = 21;

/** The values that a pair can stand for, with its bias or without. */
export const HOLDABLE = between(-BIAS, 0x7fff);

interface Digit {
  readonly low: number;
  readonly high: number;
}

export interface Digits {
  readonly sign: number;
  /** For the operand's low byte, and for its high one. */
  readonly bytes: readonly [Digit, Digit];
}

const highBytes = (range: Interval): Interval => {
  const { low, high } = proveInside('A biased pair', shifted(range, BIAS), UNSIGNED);
  return between(low >> 8, high >> 8);
};

/** The macro `multiply`, with its sign undone. */
export function productOf(operand: Interval, { sign, bytes: [first, second] }: Digits): Interval {
  const [low, high] = [between(0, 255), highBytes(operand)];
  const sum = proveInside('The low digits’ sum', plus(times(low, first.low), times(high, second.low)), UNSIGNED);
  const divided = between(-128 * 13 - (sum.high >> 8) - 1, 127 * 13);
  return times([times(low, first.high), times(high, second.high)].reduce(plus, divided), sign);
}

/** The macro `reduce`. */
export function reduced(range: Interval): Interval {
  const { low, high } = highBytes(range);
  const remainders = upTo(high - low + 1).map((step) => {
    const byte = low + step;
    return shifted(between(0, 255), 256 * byte - Q * ((byte * RECIPROCAL_BYTE) >> 8));
  });
  return hull(remainders);
}

/** Every way to write `value` as 256·high − low, with a byte for low and a small high. */
const digitsOf = (value: number): Digit[] =>
  upTo(27)
    .map((step) => ({ high: step - 13, low: mod(256 * (step - 13) - value, Q) }))
    .filter(({ low }) => low < 256);

/** The digits of w that give the smallest products. */
export function digitsFor(w: number, operand: Interval): Digits {
  const choices = [1, -1].flatMap((sign) => {
    const [firsts, seconds] = [256, 256 ** 2].map((weight) => digitsOf(multiply(sign * w, weight, Q)));
    return firsts!.flatMap((first) => seconds!.map((second): Digits => ({ sign, bytes: [first, second] })));
  });
  const score = (digits: Digits): number => sizeOf(productOf(operand, digits));
  const [best] = choices.filter(({ bytes }) => bytes[0].low + bytes[1].low <= 257).sort((a, b) => score(a) - score(b));
  if (!best) throw new Error(`The twiddle factor ${w} has no digits.`);
  return best;
}
