// The ring of ML-DSA (Dilithium) and its number-theoretic transform, after FIPS 204 §7.5.

import { bitReverse, inverse, mod, multiply, power } from './modular.ts';

export const Q = 8380417;
export const N = 256;
/** A primitive 512th root of unity modulo Q. */
export const ROOT = 1753;

/** The twiddle factors in the order of use. Block j of layer l takes entry 2^l + j. */
export const ZETAS: readonly number[] = Array.from({ length: N }, (_, k) => power(ROOT, bitReverse(k, 8), Q));

/** Calls `butterfly` for each pair of coefficients that lie `span` apart, with their block's twiddle factor. */
function forEachPair(span: number, butterfly: (top: number, bottom: number, zeta: number) => void): void {
  for (let top = 0; top < N; top++) {
    if ((top & span) === 0) butterfly(top, top + span, ZETAS[Math.floor((N + top) / (2 * span))]!);
  }
}

/** FIPS 204 Algorithm 41: natural order in, bit-reversed order out, values in [0, Q). */
export function ntt(polynomial: ArrayLike<number>): number[] {
  const w = Array.from(polynomial, (coefficient) => mod(coefficient, Q));
  for (let span = N / 2; span >= 1; span /= 2) {
    forEachPair(span, (top, bottom, zeta) => {
      const product = multiply(zeta, w[bottom]!, Q);
      [w[top], w[bottom]] = [(w[top]! + product) % Q, (w[top]! - product + Q) % Q];
    });
  }
  return w;
}

/** FIPS 204 Algorithm 42: undoes `ntt`, one layer at a time. */
export function inverseNtt(transformed: ArrayLike<number>): number[] {
  const w = Array.from(transformed, (coefficient) => mod(coefficient, Q));
  const inverses = new Map(ZETAS.map((zeta) => [zeta, inverse(zeta, Q)]));
  for (let span = 1; span < N; span *= 2) {
    forEachPair(span, (top, bottom, zeta) => {
      [w[top], w[bottom]] = [(w[top]! + w[bottom]!) % Q, multiply(w[top]! - w[bottom]!, inverses.get(zeta)!, Q)];
    });
  }
  // Each layer doubled every value.
  const oneOverN = inverse(N, Q);
  return w.map((coefficient) => multiply(coefficient, oneOverN, Q));
}
