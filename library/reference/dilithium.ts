// The ring of ML-DSA (Dilithium) and its number-theoretic transform, after FIPS 204 §7.5.

import { backward, forward, zetas, type Ring } from './ntt.ts';

export const Q = 8380417;
export const N = 256;
/** A primitive 512th root of unity modulo Q. */
export const ROOT = 1753;
export const RING: Ring = { q: Q, root: ROOT, layers: 8 };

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
