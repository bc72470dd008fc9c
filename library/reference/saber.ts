// Saber (D'Anvers, Karmakar, Sinha Roy, Vercauteren), as in round 3 of NIST's process.

import { sha3_256, sha3_512, shake128 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { areEqual, bitAt, pack, unpack } from './bytes.ts';
import { centred } from './modular.ts';
import type { SaberSet as Parameters } from './parameter-sets.ts';
import { innerProduct, joined, split } from './polynomial.ts';

export { SABER_SETS as SETS, type SaberSet as Parameters } from './parameter-sets.ts';

const N = 256;
const Q_BITS = 13;
const P_BITS = 10;
const H1 = 2 ** (Q_BITS - P_BITS - 1);
const SEED_BYTES = 32;

const packedBytes = (width: number, polynomials: number): number => (polynomials * N * width) / 8;

/** Its rows. The polynomials of a vector lie end to end. */
function matrixOf({ l }: Parameters, seed: Uint8Array): number[][] {
  return split(unpack(shake128(seed, { dkLen: packedBytes(Q_BITS, l * l) }), Q_BITS), l * N);
}

const transposed = (rows: readonly number[][]): number[][] =>
  rows.map((_, column) => joined(rows.map((row) => split(row, N)[column]!)));

function secretOf({ l, mu }: Parameters, seed: Uint8Array): number[] {
  const onesIn = (field: number): number => field && (field & 1) + onesIn(field >> 1);
  const fields = unpack(shake128(seed, { dkLen: packedBytes(mu, l) }), mu);
  return fields.map((field) => onesIn(field % 2 ** (mu / 2)) - onesIn(field >> (mu / 2)));
}

/** A matrix times a secret, rounded from q to p and packed. */
function roundedProduct(rows: readonly number[][], secret: readonly number[]): Uint8Array {
  const product = joined(rows.map((row) => innerProduct(row, secret, N)));
  return pack(
    product.map((coefficient) => (coefficient + H1) >> (Q_BITS - P_BITS)),
    P_BITS,
  );
}

/** The vector at the start of a public key or a ciphertext, and the bytes after it. */
function partsOf({ l }: Parameters, bytes: Uint8Array): [number[], Uint8Array] {
  const end = packedBytes(P_BITS, l);
  return [unpack(bytes.subarray(0, end), P_BITS), bytes.subarray(end)];
}

function encrypt(set: Parameters, pk: Uint8Array, message: Uint8Array, coins: Uint8Array): Uint8Array {
  const [b, seed] = partsOf(set, pk);
  const secret = secretOf(set, coins);
  const masked = innerProduct(b, secret, N).map(
    (v, index) => (v + H1 - (bitAt(message, index) << (P_BITS - 1))) >> (P_BITS - set.t),
  );
  return concatBytes(roundedProduct(matrixOf(set, seed), secret), pack(masked, set.t));
}

function decrypt(set: Parameters, secret: readonly number[], ct: Uint8Array): Uint8Array {
  const [b, rest] = partsOf(set, ct);
  const masked = unpack(rest, set.t);
  const h2 = 2 ** (P_BITS - 2) - 2 ** (P_BITS - set.t - 1) + H1;
  const bits = innerProduct(b, secret, N).map(
    (v, index) => (v + h2 - (masked[index]! << (P_BITS - set.t))) >> (P_BITS - 1),
  );
  return pack(bits, 1);
}

const seedsIn = (bytes: Uint8Array): Uint8Array[] =>
  Array.from({ length: bytes.length / SEED_BYTES }, (_, index) =>
    bytes.subarray(index * SEED_BYTES, (index + 1) * SEED_BYTES),
  );

const sharedSecret = (key: Uint8Array, ct: Uint8Array): Uint8Array => sha3_256(concatBytes(key, sha3_256(ct)));

/** `random` is 96 bytes: the seed of the matrix, the seed of the secret, and z. */
export function keygen(set: Parameters, random: Uint8Array): { pk: Uint8Array; sk: Uint8Array } {
  const [forMatrix, forSecret, z] = seedsIn(random);
  const seed = shake128(forMatrix!, { dkLen: SEED_BYTES });
  const secret = secretOf(set, forSecret!);
  const pk = concatBytes(roundedProduct(transposed(matrixOf(set, seed)), secret), seed);
  return { pk, sk: concatBytes(pack(secret, Q_BITS), pk, sha3_256(pk), z!) };
}

export function encaps(set: Parameters, pk: Uint8Array, random: Uint8Array): { ct: Uint8Array; ss: Uint8Array } {
  const message = sha3_256(random);
  const [key, coins] = seedsIn(sha3_512(concatBytes(message, sha3_256(pk))));
  const ct = encrypt(set, pk, message, coins!);
  return { ct, ss: sharedSecret(key!, ct) };
}

export function publicKeyIn({ l }: Parameters, sk: Uint8Array): Uint8Array {
  return sk.subarray(packedBytes(Q_BITS, l), -2 * SEED_BYTES);
}

const secretIn = ({ l }: Parameters, sk: Uint8Array): number[] =>
  unpack(sk.subarray(0, packedBytes(Q_BITS, l)), Q_BITS).map((field) => centred(field, 2 ** Q_BITS));

/** Whether each coefficient of the secret is within mu/2. Its field has room for more, which no real key holds. */
export const hasSmallSecret = (set: Parameters, sk: Uint8Array): boolean =>
  secretIn(set, sk).every((coefficient) => Math.abs(coefficient) <= set.mu / 2);

export function decaps(set: Parameters, sk: Uint8Array, ct: Uint8Array): { ss: Uint8Array } {
  const [pkHash, z] = seedsIn(sk.subarray(-2 * SEED_BYTES));
  const message = decrypt(set, secretIn(set, sk), ct);
  const [key, coins] = seedsIn(sha3_512(concatBytes(message, pkHash!)));
  const isGenuine = areEqual(encrypt(set, publicKeyIn(set, sk), message, coins!), ct);
  return { ss: sharedSecret(isGenuine ? key! : z!, ct) };
}
