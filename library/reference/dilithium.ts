// The ring of ML-DSA (Dilithium) and its number-theoretic transform, after FIPS 204 §7.5.

import { inverse, multiply } from './modular.ts';
import { backward, forward, zetas, type Ring } from './ntt.ts';
import { split, sum } from './polynomial.ts';

export const Q = 8380417;
export const N = 256;
/** A primitive 512th root of unity modulo Q. */
export const ROOT = 1753;
export const RING: Ring = { q: Q, root: ROOT, layers: 8 };
/** 2⁻³², the factor that a Montgomery product of two words carries. */
export const R_INVERSE = inverse(2 ** 32 % Q, Q);

/** The matrix is k by l, secret coefficients are at most eta in size, and the challenge has tau that are ±1. */
export const LEVELS = {
  2: { k: 4, l: 4, eta: 2, tau: 39 },
  3: { k: 6, l: 5, eta: 4, tau: 49 },
  5: { k: 8, l: 7, eta: 2, tau: 60 },
} as const;

export const ZETAS: readonly number[] = zetas(RING);

/** FIPS 204 Algorithm 41. */
export const ntt = (polynomial: ArrayLike<number>): number[] => forward(RING, polynomial);

/** FIPS 204 Algorithm 42. */
export const inverseNtt = (transformed: ArrayLike<number>): number[] => backward(RING, transformed);

/** `scale` times the sum of the pointwise products of two lists of transformed polynomials. Not fully reduced. */
export function innerProduct(a: readonly number[], b: readonly number[], scale = 1): number[] {
  const products = a.map((each, index) => multiply(multiply(each, b[index]!, Q), scale, Q));
  return sum(split(products, N));
}
