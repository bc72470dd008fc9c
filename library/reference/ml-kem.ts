// ML-KEM (FIPS 203), from @noble/post-quantum and under the standard's names.

import { sha3_256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { ml_kem1024, ml_kem512, ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { areEqual, unpack } from './bytes.ts';
import { KYBER } from './ntt.ts';
import type { ML_KEM_RANKS } from './parameter-sets.ts';

export type Rank = (typeof ML_KEM_RANKS)[number];

const SETS = { 2: ml_kem512, 3: ml_kem768, 4: ml_kem1024 };
const POLYNOMIAL_BYTES = 384;
const SEED_BYTES = 32;

export function keygen(rank: Rank, d: Uint8Array, z: Uint8Array): { ek: Uint8Array; dk: Uint8Array } {
  const { publicKey, secretKey } = SETS[rank].keygen(concatBytes(d, z));
  return { ek: publicKey, dk: secretKey };
}

export function encaps(rank: Rank, ek: Uint8Array, m: Uint8Array): { c: Uint8Array; k: Uint8Array } {
  const { cipherText, sharedSecret } = SETS[rank].encapsulate(ek, m);
  return { c: cipherText, k: sharedSecret };
}

export function decaps(rank: Rank, dk: Uint8Array, c: Uint8Array): { k: Uint8Array } {
  return { k: SETS[rank].decapsulate(c, dk) };
}

export const ekIn = (rank: Rank, dk: Uint8Array): Uint8Array => dk.subarray(rank * POLYNOMIAL_BYTES, -2 * SEED_BYTES);

/** Section 7.2. */
export const isValidEk = (ek: Uint8Array): boolean =>
  unpack(ek.subarray(0, -SEED_BYTES), 12).every((coefficient) => coefficient < KYBER.q);

/** Section 7.3. */
export const isValidDk = (rank: Rank, dk: Uint8Array): boolean =>
  areEqual(sha3_256(ekIn(rank, dk)), dk.subarray(-2 * SEED_BYTES, -SEED_BYTES));
