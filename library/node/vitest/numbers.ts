// Matchers for coefficients.

import { describeMismatch, describeOutOfBounds } from '../../catalog/expectation.ts';
import { isList } from '../../misuse.ts';
import { misuse, unless, type Implementations } from './matcher.ts';

type Whole = number | bigint;

export interface NumberMatchers {
  /** Each coefficient is congruent to the expected one modulo `q`. A failure names the first that is not. */
  toEqualMod(expected: Whole | ArrayLike<Whole>, q: Whole): void;
  /** Each coefficient is from `low` to `high`, both included. A failure names the first that is not. */
  toBeInRange(low: Whole, high: Whole): void;
}

const isWhole = (value: unknown): value is Whole => typeof value === 'bigint' || Number.isSafeInteger(value);

/** An empty array is refused, since it would pass any test. */
function numbers(matcher: string, value: unknown): Whole | ArrayLike<Whole> {
  if (isWhole(value)) return value;
  const elements = isList(value) ? value : [];
  if (!elements.length) misuse(matcher, 'a whole number or an array of them, such as run.buffers[0]', value);
  for (let index = 0; index < elements.length; index++) {
    if (!isWhole(elements[index])) misuse(matcher, `a whole number at index ${index}`, elements[index]);
  }
  return elements as ArrayLike<Whole>;
}

const sizeOf = (value: Whole | ArrayLike<Whole>): string =>
  typeof value === 'object' ? `an array of ${value.length}` : 'a single number';

export const numberMatchers: Implementations<NumberMatchers> = {
  toEqualMod(received, expected, modulus) {
    const [actual, value] = [numbers('toEqualMod', received), numbers('toEqualMod', expected)];
    if (!isWhole(modulus) || modulus < 2) misuse('toEqualMod', 'a modulus of at least 2', modulus);
    const problem =
      sizeOf(actual) === sizeOf(value)
        ? describeMismatch('received', actual, { value, modulus })
        : `received is ${sizeOf(actual)}, but should be ${sizeOf(value)}.`;
    return unless(problem, `received is congruent to the expected value modulo ${modulus}, but should not be.`);
  },

  toBeInRange(received, low, high) {
    if (!isWhole(low)) misuse('toBeInRange', 'a whole number as its lower bound', low);
    if (!isWhole(high) || high < low) misuse('toBeInRange', `a whole number from ${low} up as its upper bound`, high);
    const bounds = { low: BigInt(low), high: BigInt(high) };
    const problem = describeOutOfBounds('received', numbers('toBeInRange', received), bounds);
    return unless(problem, `received is all from ${low} to ${high}, but should not be.`);
  },
};
