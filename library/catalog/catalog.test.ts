// One suite for every variant of every operation, so that a new kernel needs only its source and its line.

import { beforeAll, describe, expect, test } from 'vitest';
import { boardsOf } from '../machine/index.ts';
import { butterfliesOf, butterflyValues } from '../trace/index.ts';
import { CATALOG, findEntry, Kernel, record } from './index.ts';

const SEEDS_FOR_POLYNOMIALS = 12;
const SEEDS_FOR_NUMBERS = 2000;

/** The ends of a range, and the numbers in it whose bytes make carries run furthest. */
function edgesOf({ low, high }) {
  const patterns = [
    0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x10000, 0xff00ff, 0x3f_ffff, 0x7f7f_8080, 0x7fbf_ffff,
  ];
  const candidates = [
    Number(low),
    Number(low) + 1,
    Number(high) - 1,
    Number(high),
    ...patterns,
    ...patterns.map((n) => ~n),
  ];
  return [...new Set(candidates)].filter((value) => value >= low && value <= high);
}

/** Polynomials at the ends of their range, with every Walsh pattern of signs that lines up one layer's sums. */
function extremePolynomials({ length, bounds }) {
  const [low, high] = [Number(bounds.low), Number(bounds.high)];
  const from = (coefficient) => Array.from({ length }, (_, index) => coefficient(index));
  const signs = Array.from({ length: Math.log2(length) }, (_, bit) =>
    from((index) => ((index >> bit) & 1 ? low : high)),
  );
  return [from(() => low), from(() => high), from(() => 0), from((index) => (index === 1 ? high : 0)), ...signs];
}

function extremeInputs(descriptions) {
  return descriptions.reduce(
    (inputs, description) => {
      const { name, length, bounds, usual = bounds } = description;
      const values = length ? extremePolynomials(description) : [...new Set([...edgesOf(bounds), ...edgesOf(usual)])];
      return inputs.flatMap((input) => values.map((value) => ({ ...input, [name]: value })));
    },
    [{}],
  );
}

describe.each(CATALOG)('$id on $cpu', (entry) => {
  const { id, cpu, operation, variant } = entry;
  let kernel;
  let cases;
  let results;

  beforeAll(async () => {
    kernel = await Kernel.load(id, { cpu });
    const seeds = kernel.inputs.some(({ length }) => length) ? SEEDS_FOR_POLYNOMIALS : SEEDS_FOR_NUMBERS;
    cases = [
      ...extremeInputs(kernel.inputs).map((input) => ({ input })),
      ...Array.from({ length: seeds }, (_, seed) => ({ seed })),
    ];
    results = cases.map((options) => kernel.run(options));
  });

  test('matches the reference, inside its stated range, on extreme and seeded inputs', () => {
    expect(results.find(({ correct }) => !correct)).toBeUndefined();
    expect(Object.keys(results[0].outputs)).toEqual(operation.outputs);
  });

  test(variant.constantTime ? 'takes the same cycles on all inputs' : 'takes other cycles on other inputs', () => {
    expect(new Set(results.map(({ cycles }) => cycles)).size === 1).toBe(variant.constantTime);
  });

  test('keeps each annotated value inside its bounds and its type', () => {
    const breaches = [cases[0], cases[1], cases.at(-1)].flatMap((options) =>
      record(kernel, options).trace.values.filter(({ value, bounds, type }) => {
        const wraps = type.signed && !type.length && BigInt.asIntN(type.bits, value) !== value;
        return wraps || (bounds && (value < bounds.low || value > bounds.high));
      }),
    );
    expect(breaches.slice(0, 3)).toEqual([]);
  });

  test('finds its arguments where its contract says', () => {
    const { passed } = kernel.valuesFor();
    const atEntry = record(kernel).trace.values.filter(({ position, type }) => position === 0 && !type.length);
    const numbers = kernel.contract.inputs.filter(({ type }) => !type.length);
    expect(atEntry.map(({ name, value }) => [name, Number(value)])).toEqual(
      numbers.map(({ name }) => [name, passed[name]]),
    );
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

  test('is right on every board', async () => {
    for (const { name: board } of boardsOf(cpu)) {
      expect((await Kernel.load(id, { cpu, board })).run(), board).toMatchObject({ correct: true });
    }
  });

  if (operation.picture !== 'butterflies') return;

  test('names every butterfly exactly once', () => {
    const named = butterfliesOf(record(kernel).trace).map(({ layer, top, bottom }) => `${layer}: ${top} ${bottom}`);
    const expected = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((layer) => {
      const span = operation.id.endsWith('/intt') ? 1 << layer : 128 >> layer;
      return [...Array(256).keys()].filter((top) => !(top & span)).map((top) => `${layer}: ${top} ${top + span}`);
    });
    expect(named.sort()).toEqual(expected.sort());
  });

  test('names values that obey each butterfly, and that flow from one to the next', () => {
    const { trace, inputs } = record(kernel);
    const q = BigInt(operation.modulus);
    const coefficients = inputs.a.map(BigInt);
    const wrong = butterfliesOf(trace).filter((butterfly) => {
      const values = butterflyValues(trace, butterfly, Infinity);
      const [x, y, top, bottom] = ['top', 'bottom', 'top_out', 'bottom_out'].map((name) => values.get(name).value);
      // Both sides are scaled by R where the twiddle factor is stored that way.
      const [w, r] = values.has('twiddle')
        ? [values.get('twiddle').value, 1n]
        : [values.get('twiddle_montgomery').value, 1n << 32n];
      const errors = butterfly.isInverse
        ? [top - x - y, bottom * r - (x - y) * w]
        : [(top - x) * r - y * w, (bottom - x) * r + y * w];
      errors.push(x - coefficients[butterfly.top], y - coefficients[butterfly.bottom]);
      [coefficients[butterfly.top], coefficients[butterfly.bottom]] = [top, bottom];
      return errors.some((error) => error % q !== 0n);
    });
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});

test('an id without a variant means the fastest constant-time one', async () => {
  for (const { id, cpu, operation } of CATALOG.filter(({ variant }) => variant.constantTime)) {
    const cyclesOf = async (name) => (await Kernel.load(name, { cpu })).run().cycles;
    expect(findEntry(operation.id, cpu).variant.constantTime).toBe(true);
    expect(await cyclesOf(operation.id), id).toBeLessThanOrEqual(await cyclesOf(id));
  }
});
