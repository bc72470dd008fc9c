// Tests a user's function by itself, as the kernel of ours that it replaces.

import { GuestFault } from '../machine/index.ts';
import { modular } from '../reference/index.ts';
import { congruent, describeMismatch, describeOutOfBounds } from './expectation.ts';
import { extremeInputs } from './extremes.ts';
import type { Kernel, RunOptions, RunResult } from './kernel.ts';
import type { Datum } from './operation.ts';

export interface AloneResult {
  /**
   * `scaled` is right but for a constant factor. `out-of-range` is congruent, but larger than the contract lets its
   * callers expect.
   */
  readonly verdict: 'right' | 'scaled' | 'out-of-range' | 'wrong';
  /** Unless it is right. */
  readonly problem?: string;
  /** What a scaled result is ours times, as a centred residue. */
  readonly factor?: number;
  /** With seed 1. */
  readonly cycles: number;
  readonly originalCycles: number;
}

const SEEDS = [1, 2, 3];
/** A function that takes this many times as long as ours has hung. */
const MOST_SLOWDOWN = 1000;

/** An output is `rest + factor * scalable`, and ours has the factor 1. */
interface Parts {
  readonly name: string;
  readonly modulus: number;
  readonly actual: readonly number[];
  readonly scalable: readonly number[];
  /** The earlier sum, in a product that accumulates. */
  readonly rest: readonly number[];
}

const elementsOf = (numbers: unknown): number[] => [numbers as number | number[]].flat();

/** Empty unless every output is a residue. */
function partsOf({ entry: { operation, variant } }: Kernel, { inputs, outputs }: RunResult): Parts[] {
  const constants = variant.constants ?? {};
  const unscaled = 'scale' in constants ? operation.expected(inputs, { ...constants, scale: 0 }) : undefined;
  const expected = Object.entries(operation.expected(inputs, constants));
  if (expected.some(([, { modulus }]) => typeof modulus !== 'number')) return [];
  return expected.map(([name, { value, modulus }]) => {
    const wanted = elementsOf(value).map((element) => modular.mod(element, modulus as number));
    const rest = unscaled ? elementsOf(unscaled[name]!.value) : wanted.map(() => 0);
    const scalable = wanted.map((element, index) => modular.mod(element - rest[index]!, modulus as number));
    return { name, modulus: modulus as number, actual: elementsOf(outputs[name]), scalable, rest };
  });
}

/** The only factor that could fit, if the modulus is prime. */
function guessFactor({ actual, scalable, rest, modulus }: Parts): number {
  const index = scalable.findIndex((element) => element !== 0);
  if (index < 0) return 1;
  const scaled = modular.mod(modular.mod(actual[index]!, modulus) - rest[index]!, modulus);
  return modular.multiply(scaled, modular.inverse(scalable[index]!, modulus), modulus);
}

function mismatchAt(factor: number, { name, actual, scalable, rest, modulus }: Parts): string | undefined {
  const wanted = scalable.map(
    (element, index) => (modular.multiply(element, factor, modulus) + rest[index]!) % modulus,
  );
  return describeMismatch(name, actual, congruent(wanted, modulus));
}

/** A forgotten Montgomery factor or division by the length is a power of two, so say if it is one. */
function describeFactor(factor: number, modulus: number): string {
  const exponents = Array.from({ length: 64 }, (_, index) => [index + 1, -index - 1]).flat();
  const size = (value: number): number => Math.abs(modular.centred(value, modulus));
  const powerOfTwo = (exponent: number): number =>
    modular.power(exponent > 0 ? 2 : modular.inverse(2, modulus), Math.abs(exponent), modulus);
  const exponent = size(factor) === 1 ? undefined : exponents.find((each) => size(powerOfTwo(each)) === size(factor));
  const alias = exponent === undefined ? '' : ` = ${powerOfTwo(exponent) === factor ? '' : '-'}2^${exponent}`;
  return `${modular.centred(factor, modulus)}${alias} modulo ${modulus}`;
}

function excessOf({ contract }: Kernel, { outputs }: RunResult): string | undefined {
  return contract.outputs
    .map(({ name, bounds }) => bounds && name in outputs && describeOutOfBounds(name, outputs[name] as Datum, bounds))
    .find((problem): problem is string => Boolean(problem));
}

/** `results` start with the seeded ones. */
function judge(kernel: Kernel, results: readonly RunResult[]): Pick<AloneResult, 'verdict' | 'problem' | 'factor'> {
  const failed = results.findIndex(({ correct }) => !correct);
  if (failed < 0) return { verdict: 'right' };
  const onInput = (index: number, problem: string): string =>
    `${index < SEEDS.length ? `With seed ${SEEDS[index]}` : 'With inputs at the ends of their range'}, ${problem}`;
  const wrong = { verdict: 'wrong', problem: onInput(failed, results[failed]!.problem!) } as const;

  const parts = results.map((result) => partsOf(kernel, result));
  const first = parts[0]![0];
  const factor = first ? guessFactor(first) : 0;
  if (!first || factor === 0) return wrong;
  const mismatches = parts.map((each) => each.map((part) => mismatchAt(factor, part)).find(Boolean));
  const mismatch = mismatches.findIndex(Boolean);
  if (mismatch >= 0 && mismatch < SEEDS.length) return wrong;

  const scaling = factor === 1 ? '' : `The result is ours times ${describeFactor(factor, first.modulus)}. `;
  if (mismatch >= 0) return { verdict: 'wrong', problem: scaling + onInput(mismatch, mismatches[mismatch]!) };
  const excesses = results.map((result) => excessOf(kernel, result));
  const excess = excesses.findIndex(Boolean);
  if (excess >= 0) return { verdict: 'out-of-range', problem: scaling + onInput(excess, excesses[excess]!) };
  if (factor === 1) return wrong;
  const advice = 'Divide its constants by that, or replace the function that undoes the factor too.';
  return { verdict: 'scaled', problem: scaling + advice, factor: modular.centred(factor, first.modulus) };
}

/** Runs `replaced` on seeded inputs and on those at the ends of the contract. Throws a `GuestFault` if it faults. */
export function testAlone(replaced: Kernel, original: Kernel): AloneResult {
  const originalCycles = original.run().cycles;
  const trials: RunOptions[] = [
    ...SEEDS.map((seed) => ({ seed })),
    ...extremeInputs(original.inputs).map((input) => ({ input })),
  ];
  const limits = { maxCycles: MOST_SLOWDOWN * originalCycles, withRegions: false };
  try {
    const results = trials.map((trial) => replaced.run({ ...trial, ...limits }));
    return { ...judge(replaced, results), cycles: results[0]!.cycles, originalCycles };
  } catch (error) {
    if (!(error instanceof GuestFault)) throw error;
    const { id, operation } = replaced.entry;
    const context = `This was when ${operation.symbol} was tested alone, as ${id}.`;
    throw new GuestFault(error.kind, `${error.message}\n${context}`, error.location);
  }
}
