// What the accelerator's model is given: a design, and the work of one real run.

import { TwiddleError } from '../errors.ts';
import { expectThat } from '../misuse.ts';
import type { mlDsa } from '../reference/index.ts';

export const ACCELERATED = ['keygen', 'sign', 'verify'] as const;
export type Accelerated = (typeof ACCELERATED)[number];

/** All that depends on the data. Lengths are the bytes that a sampler took from SHAKE. */
export interface Workload {
  readonly level: mlDsa.Level;
  readonly operation: Accelerated;
  /** With its context and their prefix. */
  readonly messageBytes: number;
  /** Row by row. */
  readonly matrixBytes: readonly number[];
  /** s1 and then s2, in key generation. */
  readonly secretBytes: readonly number[];
  /** One for each attempt at signing, or for the signature that is verified. */
  readonly challenges: readonly { readonly bytes: number; readonly rejection: string | null }[];
}

export interface Design {
  /** One hashes and samples the vectors, and the others sample the matrix. A single core does it all. */
  readonly keccakCores: number;
  readonly arithmeticUnits: number;
  /** Signing's two stages share out the arithmetic units, and work on two attempts at once. */
  readonly isPipelined: boolean;
  /** A step starts on each polynomial as it arrives, where by default it waits for its whole vector or matrix. */
  readonly isEager: boolean;
}

/** The parts of which a design may have from one to `most`. */
export const DESIGN_COUNTS = {
  keccakCores: { title: 'Keccak cores', most: 6 },
  arithmeticUnits: { title: 'Arithmetic units', most: 4 },
} as const;

function checkCount({ title, most }: { title: string; most: number }, count: number | boolean): void {
  expectThat(Number.isInteger(count) && +count >= 1 && +count <= most, title, `from 1 to ${most}`, count);
}

/** bng21's. Its Table IV gives key generation and verification the DSPs of one arithmetic unit, and signing two's. */
export function publishedDesign(operation: Accelerated): Design {
  return { keccakCores: 3, arithmeticUnits: operation === 'sign' ? 2 : 1, isPipelined: true, isEager: false };
}

export function completeDesign(operation: Accelerated, changes: Partial<Design>): Design {
  const published = publishedDesign(operation);
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(published, name)) throw new TwiddleError('usage', `A design has no "${name}".`);
    if (name in DESIGN_COUNTS) checkCount(DESIGN_COUNTS[name as keyof typeof DESIGN_COUNTS], value);
    else expectThat(typeof value === 'boolean', name, 'true or false', value);
  }
  return { ...published, ...Object.fromEntries(given) };
}
