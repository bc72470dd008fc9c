// One suite for every kernel, so that a new one needs only its source and its line. Whole schemes have their own.

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { butterfliesOf, butterflyValues, transformsOf } from '../trace/index.ts';
import { extremeInputs, findEntry, Kernel, record } from './index.ts';
import { KERNELS } from './samples.testing.ts';

const MOST_SEEDS = 2000;
/** Seeded runs of one kernel stop at about this many cycles, and at this many coefficients to check. */
const CYCLE_BUDGET = 3e6;
const COEFFICIENT_BUDGET = 2500;
/** Longer kernels are made of shorter ones, which meet all the extreme inputs. */
const LONG_CYCLES = 400_000;

const cyclesByEntry = new Map();

describe.each(KERNELS)('$id on $cpu', (entry) => {
  const { id, cpu, operation, variant } = entry;
  let kernel;
  let results;

  beforeAll(async () => {
    kernel = await Kernel.load(id, { cpu });
    const { cycles } = kernel.run({ withRegions: false });
    const coefficients = Math.max(...kernel.inputs.map(({ length = 1 }) => length));
    const fewest = cycles > CYCLE_BUDGET / 2 ? 1 : 2;
    const seeds = Math.max(Math.min(CYCLE_BUDGET / cycles, COEFFICIENT_BUDGET / coefficients, MOST_SEEDS), fewest);
    cyclesByEntry.set(entry, cycles);
    const extremes = extremeInputs(kernel.inputs).map((input) => ({ input }));
    const cases = [
      ...(cycles > LONG_CYCLES ? extremes.slice(2 - fewest, 2) : extremes),
      ...Array.from({ length: seeds }, (_, seed) => ({ seed })),
    ];
    results = cases.map((options) => kernel.run({ ...options, withRegions: false }));
  });

  test('matches the reference, inside its stated range, on extreme and seeded inputs', () => {
    expect(results.find(({ correct }) => !correct)).toBeUndefined();
    expect(Object.values(results[0].outputs)).not.toContain(undefined);
  });

  const isSteady = variant.constantTime || variant.leaksOnlyAddresses === true;
  test(isSteady ? 'takes the same cycles on all inputs' : 'takes other cycles on other inputs', () => {
    expect(new Set(results.map(({ cycles }) => cycles)).size === 1).toBe(isSteady);
  });

  test('finds its arguments where its contract says', () => {
    const { passed } = kernel.valuesFor();
    const { trace } = record(kernel, { maxCycles: 1 });
    const numbers = kernel.contract.inputs.filter(({ type }) => !type.length);
    const atEntry = numbers.map(({ name }) => trace.values.find((value) => value.name === name).value);
    expect(atEntry).toEqual(numbers.map(({ name }) => BigInt(passed[name])));
  });

  test('keeps the registers that belong to its caller', () => {
    const kept = cpu === 'avr' ? [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 28, 29] : [4, 5, 6, 7, 8, 9, 10, 11];
    const { machine } = kernel.program;
    kernel.enter();
    for (const register of kept) machine.setRegister(register, 0xa0 + register);
    const before = machine.state();
    const after = kernel.program.finish();
    const unchanged = cpu === 'avr' ? [...kept, 1, 14, 15, 16, 17] : [...kept, 13];
    expect(unchanged.map((register) => after.registers[register])).toEqual(
      unchanged.map((register) => before.registers[register]),
    );
  });

  if (entry.picture !== 'butterflies') return;

  let recorded;
  const traceOnce = () => (recorded ??= record(kernel).trace);
  afterAll(() => (recorded = undefined));

  test('names every butterfly of each layer exactly once', () => {
    const transforms = transformsOf(traceOnce());
    const size = kernel.inputs[0].length;
    expect(transforms).not.toEqual([]);
    for (const { layers } of transforms) {
      for (const { span, butterflies } of layers) {
        const pairs = butterflies.map(({ top, bottom }) => [top, bottom]).sort(([a], [b]) => a - b);
        expect(pairs).toEqual([...Array(size).keys()].flatMap((top) => (top & span ? [] : [[top, top + span]])));
      }
      // A transform may stop early, but leaves out no layer before that.
      const spans = layers.map(({ span }) => span).sort((a, b) => b - a);
      expect(spans).toEqual(spans.map((_, depth) => size >> (depth + 1)));
      expect(spans.at(-1)).toBeLessThanOrEqual(4);
    }
  });

  test('names values that obey each butterfly', () => {
    const trace = traceOnce();
    const wrong = butterfliesOf(trace).filter((butterfly) => {
      const values = butterflyValues(trace, butterfly, Infinity);
      const [x, y, top, bottom] = ['top', 'bottom', 'top_out', 'bottom_out'].map((name) => values.get(name).value);
      // Both sides are scaled by R where the twiddle factor is stored that way.
      const { value: w, name, type } = values.get('twiddle') ?? values.get('twiddle_montgomery');
      const r = name === 'twiddle' ? 1n : 1n << BigInt(type.bits);
      const errors = butterfly.isInverse
        ? [top - x - y, bottom * r - (x - y) * w]
        : [(top - x) * r - y * w, (bottom - x) * r + y * w];
      return errors.some((error) => error % BigInt(butterfly.modulus ?? operation.modulus) !== 0n);
    });
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});

test('an id without a variant means the fastest constant-time one', () => {
  for (const entry of KERNELS.filter(({ variant }) => variant.constantTime)) {
    const chosen = findEntry(entry.operation.id, entry.cpu);
    expect(chosen.variant.constantTime).toBe(true);
    expect(cyclesByEntry.get(chosen) ?? 0, entry.id).toBeLessThanOrEqual(cyclesByEntry.get(entry) ?? Infinity);
  }
});
