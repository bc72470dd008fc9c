// The cycles of every unit but the arithmetic one, from the widths of bng21 §IV and the sizes of FIPS 202 and 204.

import { dilithium } from '../reference/index.ts';
import { LANES, ROWS } from './clocks.ts';

/** The Keccak cores' datapath. Keys and signatures are taken to come and go at the same width. */
const WORD_BITS = 64;
/** A core does a round in each clock, and moves no words meanwhile. */
const KECCAK_ROUNDS = 24;
const SHAKE128_RATE = 168;
const SHAKE256_RATE = 136;

export const wordsOf = (bytes: number): number => Math.ceil((8 * bytes) / WORD_BITS);

/** Of a polynomial whose coefficients are packed into `bits` each. */
export const packedBytes = (bits: number): number => (dilithium.N * bits) / 8;

/** Packing or unpacking such a polynomial waits for the port or for the RAM, which takes a row in each clock. */
export const codingCycles = (bits: number): number => Math.max(ROWS, wordsOf(packedBytes(bits)));

/** Padding always adds a byte, and the permutation of the last block in also gives the first block out. */
function permutationCycles(rate: number, bytesIn: number, bytesOut: number): number {
  return KECCAK_ROUNDS * (Math.floor(bytesIn / rate) + Math.ceil(bytesOut / rate));
}

export function hashCycles(bytesIn: number, bytesOut: number): number {
  return wordsOf(bytesIn) + permutationCycles(SHAKE256_RATE, bytesIn, bytesOut) + wordsOf(bytesOut);
}

export interface Sampler {
  readonly rate: number;
  /** With the nonce. */
  readonly seedBytes: number;
  readonly candidateBits: number;
  /** The candidates that it tests in a clock. */
  readonly lanes: number;
}

/** The fewest lanes that keep up with the core, but no more than a row of the RAM takes. */
const rejecting = (rate: number, seedBytes: number, candidateBits: number): Sampler => ({
  rate,
  seedBytes,
  candidateBits,
  lanes: Math.min(LANES, Math.ceil(WORD_BITS / candidateBits)),
});

export const MATRIX_SAMPLER: Sampler = rejecting(SHAKE128_RATE, 32 + 2, 24);
export const SECRET_SAMPLER: Sampler = rejecting(SHAKE256_RATE, 64 + 2, 4);
export const maskSampler = (bits: number): Sampler => rejecting(SHAKE256_RATE, 64 + 2, bits);

/** For one polynomial, which takes `bytes` of the core's output. */
export function samplingCycles({ rate, seedBytes, candidateBits, lanes }: Sampler, bytes: number): number {
  const testing = Math.ceil((8 * bytes) / candidateBits / lanes);
  return wordsOf(seedBytes) + permutationCycles(rate, seedBytes, bytes) + Math.max(wordsOf(bytes), testing);
}

/** Each swap of the shuffle depends on the last, so it has one lane, and its rows are stored only when it is done. */
export function challengeCycles(seedBytes: number, bytes: number): number {
  return samplingCycles({ rate: SHAKE256_RATE, seedBytes, candidateBits: 8, lanes: 1 }, bytes) + ROWS;
}
