// The operands of a survey. Uniform ones alone would hide a leak: a real secret is often tiny, or has a zero half.

import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Data, InputDescription, Recording } from '../../../library/index.ts';

type Bounds = InputDescription['bounds'];
type Uniform = (low: bigint, high: bigint) => bigint;

const SEED = 1;
export const RUNS_PER_KIND = 800;
/** The largest coefficient of a Dilithium secret. */
const TINY = 4n;

const min = (x: bigint, y: bigint): bigint => (x < y ? x : y);
const max = (x: bigint, y: bigint): bigint => (x > y ? x : y);

/** Ways to draw the first operand. `half` is 2 to the power of half its word's bits. */
const DRAWS: Readonly<Record<string, (uniform: Uniform, bounds: Bounds, half: bigint) => bigint>> = {
  uniform: (uniform, { low, high }) => uniform(low, high),
  'near a limit': (uniform, { low, high }) => {
    const inset = uniform(0n, (high - low) / 32n);
    return uniform(0n, 1n) ? low + inset : high - inset;
  },
  'low half zero': (uniform, { low, high }, half) => uniform(low / half, high / half) * half,
  'high half zero': (uniform, { high }, half) => uniform(0n, min(high, half - 1n)),
  'at most 4 in size': (uniform, { low, high }) => uniform(max(low, -TINY), min(high, TINY)),
};

export const KINDS: readonly string[] = Object.keys(DRAWS);

interface Operand extends Bounds {
  readonly name: string;
  readonly bits: number;
}

/** The inputs of the first run, within what every one of the runs accepts, so that any draw can be explored. */
export function operandsOf(recordings: readonly Recording[]): Operand[] {
  const { inputDescriptions, trace } = recordings[0]!;
  const all = recordings.flatMap((recording) => recording.inputDescriptions);
  return inputDescriptions.map(({ name }) => {
    const ranges = all.filter((each) => each.name === name).map(({ bounds, usual }) => usual ?? bounds);
    const bits = trace.values.find((value) => value.name === name)?.type.bits ?? 32;
    return {
      name,
      bits,
      low: ranges.map(({ low }) => low).reduce(max),
      high: ranges.map(({ high }) => high).reduce(min),
    };
  });
}

/** `RUNS_PER_KIND` inputs of each kind in turn. Operands after the first are always uniform. */
export function drawInputs(operands: readonly Operand[]): Data[] {
  const stream = xoroshiro128plus(SEED);
  const uniform: Uniform = (low, high) => uniformBigInt(stream, low, high);
  return Object.values(DRAWS).flatMap((drawFirst) =>
    Array.from({ length: RUNS_PER_KIND }, () =>
      Object.fromEntries(
        operands.map((operand, index) => {
          const value = (index === 0 ? drawFirst : DRAWS.uniform!)(uniform, operand, 1n << BigInt(operand.bits / 2));
          return [operand.name, operand.high > Number.MAX_SAFE_INTEGER ? value : Number(value)];
        }),
      ),
    ),
  );
}
