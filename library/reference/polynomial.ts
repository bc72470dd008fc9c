import { checkCoefficients, expectThat } from '../misuse.ts';
import { mod } from './modular.ts';

/** The schoolbook product modulo x^n + 1, and modulo `modulus` if there is one. Each single product of residues must be below 2^53. */
export function negacyclicProduct(a: ArrayLike<number>, b: ArrayLike<number>, modulus?: number): number[] {
  const residues = (factor: ArrayLike<number>): number[] =>
    checkCoefficients(factor).map((x) => (modulus ? x % modulus : x));
  const [left, right] = [residues(a), residues(b)];
  const n = left.length;
  expectThat(right.length === n, "The second factor's length", String(n), right.length);
  return Array.from({ length: n }, (_, k) => {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const term = i <= k ? left[i]! * right[k - i]! : -left[i]! * right[n + k - i]!;
      sum += modulus ? term % modulus : term;
    }
    return modulus ? mod(sum, modulus) : sum;
  });
}

/** Cuts polynomials that lie end to end into pieces of `length` coefficients. */
export function split(coefficients: readonly number[], length: number): number[][] {
  return Array.from({ length: coefficients.length / length }, (_, index) =>
    coefficients.slice(index * length, (index + 1) * length),
  );
}

export function sum(polynomials: readonly (readonly number[])[]): number[] {
  return polynomials[0]!.map((_, index) => polynomials.reduce((total, each) => total + each[index]!, 0));
}

/** Of two vectors whose polynomials, of `length` coefficients each, lie end to end. */
export function innerProduct(left: readonly number[], right: readonly number[], length: number): number[] {
  const factors = split(right, length);
  return sum(split(left, length).map((each, index) => negacyclicProduct(each, factors[index]!)));
}
