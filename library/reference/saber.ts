// Saber (D'Anvers, Karmakar, Sinha Roy, Vercauteren), as in round 3 of NIST's process.

import { sha3_256, sha3_512, shake128 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { areEqual, bitAt, pack, unpack } from './bytes.ts';
import type { SaberSet as Parameters } from './parameter-sets.ts';
import { innerProduct, split } from './polynomial.ts';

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
  rows.map((_, column) => rows.flatMap((row) => split(row, N)[column]!));

function secretOf({ l, mu }: Parameters, seed: Uint8Array): number[] {
  const bits = unpack(shake128(seed, { dkLen: packedBytes(mu, l) }), 1);
  return split(bits, mu).map((own) => own.reduce((sum, bit, index) => (index < mu / 2 ? sum + bit : sum - bit), 0));
}

/** A matrix times a secret, rounded from q to p and packed. */
function roundedProduct(rows: readonly number[][], secret: readonly number[]): Uint8Array {
  const product = rows.flatMap((row) => innerProduct(row, secret, N));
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

export function decaps(set: Parameters, sk: Uint8Array, ct: Uint8Array): { ss: Uint8Array } {
  const [pkHash, z] = seedsIn(sk.subarray(-2 * SEED_BYTES));
  const message = decrypt(set, unpack(sk.subarray(0, packedBytes(Q_BITS, set.l)), Q_BITS), ct);
  const [key, coins] = seedsIn(sha3_512(concatBytes(message, pkHash!)));
  const isGenuine = areEqual(encrypt(set, publicKeyIn(set, sk), message, coins!), ct);
  return { ss: sharedSecret(isGenuine ? key! : z!, ct) };
}
