// What an output must be, and how it falls short.

import type { Bounds } from '../assembler/index.ts';
import { mod } from '../reference/modular.ts';

type Numbers = number | bigint | ArrayLike<number | bigint>;

export interface Expectation {
  readonly value: Numbers;
  /** Without one, the output must be equal. */
  readonly modulus?: number | bigint;
}

const asNumbers = (value: Numbers | boolean): Numbers => (typeof value === 'boolean' ? Number(value) : value);

export const congruent = (value: Numbers, modulus: number | bigint): Expectation => ({ value, modulus });
export const equal = (value: Numbers | boolean): Expectation => ({ value: asNumbers(value) });

export const allEqual = (outputs: Readonly<Record<string, Numbers | boolean>>): Record<string, Expectation> =>
  Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, equal(value)]));

/** Describes the first element that `problemOf` objects to. */
function firstProblem(
  name: string,
  numbers: Numbers,
  problemOf: (element: number | bigint, index: number) => string | undefined,
): string | undefined {
  const elements = typeof numbers === 'object' ? numbers : [numbers];
  for (let index = 0; index < elements.length; index++) {
    const element = elements[index]!;
    const problem = problemOf(element, index);
    if (problem) return `${typeof numbers === 'object' ? `${name}[${index}]` : name} is ${element}, ${problem}.`;
  }
  return undefined;
}

/** Making a bigint of each coefficient would take longer than emulating the kernel, so numbers do where they are exact. */
function agree(a: number | bigint, b: number | bigint, modulus: Expectation['modulus']): boolean {
  if (typeof a === 'number' && typeof b === 'number' && typeof modulus !== 'bigint' && Number.isSafeInteger(a - b)) {
    return (modulus ? mod(a - b, modulus) : a - b) === 0;
  }
  const difference = BigInt(a) - BigInt(b);
  return (modulus ? difference % BigInt(modulus) : difference) === 0n;
}

export function describeMismatch(
  name: string,
  actual: Numbers | boolean,
  { value, modulus }: Expectation,
): string | undefined {
  return firstProblem(name, asNumbers(actual), (element, index) => {
    const wanted = typeof value === 'object' ? value[index]! : value;
    if (agree(element, wanted, modulus)) return undefined;
    return modulus ? `but should be congruent to ${wanted} modulo ${modulus}` : `but should be ${wanted}`;
  });
}

export function describeOutOfBounds(name: string, actual: Numbers, { low, high }: Bounds): string | undefined {
  // Comparing a number with a bigint is slow.
  const [least, most] = [Number(low), Number(high)];
  return firstProblem(name, actual, (element) => {
    const isOutside = typeof element === 'number' ? element < least || element > most : element < low || element > high;
    return isOutside ? `outside its range of ${low} to ${high}` : undefined;
  });
}
