import { checkCoefficients, expectThat } from '../misuse.ts';
import { centred, mod, multiply } from './modular.ts';

const largestOf = (polynomial: readonly number[]): number =>
  polynomial.reduce((most, coefficient) => Math.max(most, Math.abs(coefficient)), 0);

/** The schoolbook product modulo x^n + 1. Without a `modulus`, it is over the integers. */
export function negacyclicProduct(a: ArrayLike<number>, b: ArrayLike<number>, modulus?: number): number[] {
  const reduced = (factor: ArrayLike<number>): number[] =>
    checkCoefficients(factor).map((coefficient) => (modulus ? centred(coefficient, modulus) : coefficient));
  const [left, right] = [reduced(a), reduced(b)];
  const n = left.length;
  expectThat(right.length === n, "The second factor's length", String(n), right.length);
  const isExact = Number.isSafeInteger(n * largestOf(left) * largestOf(right));
  expectThat(isExact || Boolean(modulus), 'The modulus', 'given for a product that may pass 2^53', modulus);
  const whole = new Float64Array(2 * n);
  for (let i = 0; i < n; i++) {
    const factor = left[i]!;
    if (factor === 0) continue;
    if (isExact) for (let j = 0; j < n; j++) whole[i + j]! += factor * right[j]!;
    else
      for (let j = 0; j < n; j++) whole[i + j] = mod(whole[i + j]! + multiply(factor, right[j]!, modulus!), modulus!);
  }
  return left.map((_, k) => (modulus ? mod(whole[k]! - whole[n + k]!, modulus) : whole[k]! - whole[n + k]!));
}

export const scaled = (polynomial: readonly number[], factor: number, q: number): number[] =>
  polynomial.map((coefficient) => multiply(coefficient, factor, q));

/** Cuts polynomials that lie end to end into pieces of `length` coefficients. */
export function split(coefficients: readonly number[], length: number): number[][] {
  return Array.from({ length: coefficients.length / length }, (_, index) =>
    coefficients.slice(index * length, (index + 1) * length),
  );
}

/** Undoes `split`. `flat` does the same, twenty times more slowly. */
export const joined = (polynomials: readonly (readonly number[])[]): number[] =>
  ([] as number[]).concat(...polynomials);

export function sum(polynomials: readonly (readonly number[])[]): number[] {
  return polynomials[0]!.map((_, index) => polynomials.reduce((total, each) => total + each[index]!, 0));
}

/** Of two vectors whose polynomials, of `length` coefficients each, lie end to end. */
export function innerProduct(left: readonly number[], right: readonly number[], length: number): number[] {
  const factors = split(right, length);
  return sum(split(left, length).map((each, index) => negacyclicProduct(each, factors[index]!)));
}
