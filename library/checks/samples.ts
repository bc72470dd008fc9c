// Inputs for a user's own function, which has no catalog entry to draw them.

import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { boundsOf, Contract } from '../catalog/contract.ts';
import { extremeInputs } from '../catalog/extremes.ts';
import { drawn } from '../catalog/inputs.ts';
import type { Program } from '../machine/index.ts';
import { checkOptions, expectThat } from '../misuse.ts';
import { seededStreams } from '../seeds.ts';
import { boundsWithin, wordOf } from './values.ts';

export interface SampleOptions {
  readonly length: number;
  /** The least and the greatest coefficient. */
  readonly within: readonly [number, number];
  /** How many are random. */
  readonly count?: number;
  readonly seed?: number;
}

const MOST_COEFFICIENTS = 2 ** 22;

/** Random polynomials, and then those at the ends of the range, with the signs that line up each layer's sums. */
export function samplePolynomials(options: SampleOptions): number[][] {
  const { length, within, count = 8, seed = 1 } = checkOptions(options);
  const isUpTo = (value: number, most: number): boolean => Number.isInteger(value) && value >= 0 && value <= most;
  expectThat(isUpTo(length, 2 ** 16) && length > 0, 'The length', 'a whole number from 1 to 65536', length);
  const mostCount = Math.floor(MOST_COEFFICIENTS / length);
  expectThat(isUpTo(count, mostCount), 'The count', `a whole number from 0 to ${mostCount}`, count);
  const shape = { name: 'a', length, bounds: boundsWithin(within) };
  const stream = seededStreams(seed)();
  const random = Array.from({ length: count }, () => drawn(stream, shape) as number[]);
  const extreme = extremeInputs([shape]).map(({ a }) => a as number[]);
  const isInside = (coefficient: number): boolean => coefficient >= within[0] && coefficient <= within[1];
  return [...random, ...extreme.filter((each) => each.every(isInside))];
}

type Passed = Contract['arguments'][number];

function bufferWord({ form, type, bounds, room }: Passed, stream: RandomGenerator, ramBytes: number): string {
  const length = Math.ceil(room / (type.bits / 8));
  if (form === 'in' && !bounds) return `buf:${room}:random`;
  if (form === 'out' || !bounds || type.bits === 64 || room > ramBytes) return `buf:${room}`;
  const modulus = bounds.high - bounds.low + 1n;
  const fill = { 16: 'mod16:', 32: 'mod' }[type.bits as number];
  const isCentred = modulus > 1n && bounds.low === -(modulus / 2n);
  if (fill && isCentred) return `buf:${(length * type.bits) / 8}:${fill}${modulus}`;
  return wordOf({ ...type, length }, drawn(stream, { length, bounds }));
}

/** A public number with no bounds may be a length, so it is kept small. */
function numberWord(parameter: Passed, stream: RandomGenerator): string {
  const { type, bounds, secret } = parameter;
  const value = bounds || secret ? drawn(stream, { bounds: boundsOf(parameter) }) : 1;
  return wordOf(type.bits === 24 ? { ...type, bits: 32 } : type, value);
}

/** Arguments that meet a function's contract, in the words that the command `call` takes. None if it has no contract. */
export function argumentWordsFor(program: Program, symbol: string): string[] {
  const stream = seededStreams(1)();
  return new Contract(program, symbol).arguments.map((parameter) => {
    const { place, secret } = parameter;
    const word =
      place.kind === 'memory' ? bufferWord(parameter, stream, program.board.ram.bytes) : numberWord(parameter, stream);
    return secret ? `secret:${word}` : word;
  });
}
