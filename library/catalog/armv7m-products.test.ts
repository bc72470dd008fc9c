// The Fermat number transform and Dilithium's products on the Cortex-M3, at the ends of their ranges.

import { describe, expect, test } from 'vitest';
import { dilithium } from '../reference/index.ts';
import { Kernel, record } from './index.ts';

const { N, Q, LEVELS } = dilithium;

const load = (id) => Kernel.load(id, { cpu: 'cortex-m3' });
const polynomial = (coefficient, length = N) => Array.from({ length }, (_, index) => coefficient(index));
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(Number(value))), 0);
const named = (kernel, input, name) =>
  record(kernel, { input }).trace.values.flatMap((each) => (each.name === name ? each.value : []));
const problems = (kernel, inputs) => inputs.flatMap((input) => kernel.run({ input }).problem ?? []);

describe('the Fermat number transform', () => {
  test('holds the most that three layers of shifts can make', async () => {
    const kernel = await load('fnt257/ntt/hks24');
    // Each of the 32 groups of eight takes another of the 256 patterns of signs.
    const signed = (run) => polynomial((index) => (((32 * run + (index % 32)) >> (index >> 5)) & 1 ? -4096 : 4096));
    const inputs = polynomial((run) => ({ a: signed(run) }), 8);
    expect(problems(kernel, inputs)).toEqual([]);
    expect(largest(named(kernel, inputs[1], 'top_out'))).toBe(142545 * 4096);
  });

  test('inverts when the last pass starts from folded values that lie far apart', async () => {
    const kernel = await load('fnt257/intt/hks24');
    // A block's 16 even coefficients add up to the first value of that pass. These sums fold to 65662 and -128.
    const block = (isHigh, index) => (isHigh ? 2 ** 19 - Number(index % 32 === 0) : -(2 ** 19));
    const inputs = polynomial((pattern) => ({ a: polynomial((index) => block((pattern >> (index >> 5)) & 1, index)) }));
    expect(problems(kernel, inputs)).toEqual([]);
    expect(largest(named(kernel, inputs[0b10011001], 'product'))).toBe(17680 * (65662 + 128));
  });

  test.each([2, 5])('gives cs1 at level %d as exact integers, up to tau times eta', async (level) => {
    const { l, tau, eta } = LEVELS[level];
    const kernel = await load(`dilithium${level}/cs1/fnt257`);
    const input = { c: polynomial((index) => Number(index < tau)), vector: polynomial(() => -eta, l * N) };
    const { correct, outputs } = kernel.run({ input });
    expect([correct, outputs.product[N - 1]]).toEqual([true, -tau * eta]);
  });
});

describe.each(['montgomery-ct', 'montgomery-vt', 'tuned'])('the Montgomery products (%s)', (variant) => {
  /** Both ends, and the nearest values whose low half is full, which make the largest cross terms. */
  const ends = (bound) => [bound, -bound, (bound & ~0xffff) - 1, -bound | 0xffff];
  const pairs = (first, second, length) => [
    polynomial((index) => ends(first)[index & 3], length),
    polynomial((index) => ends(second)[(index >> 2) & 3], length),
  ];

  test('multiply the largest outputs of a transform', async () => {
    const [a, b] = pairs(27 * Q, 27 * Q, N);
    expect(problems(await load(`dilithium/pointwise/${variant}`), [{ a, b }])).toEqual([]);
  });

  test('sum seven of the largest terms', async () => {
    const [row, vector] = pairs(Q - 1, 27 * Q, 7 * N);
    expect(problems(await load(`dilithium5/row-product/${variant}`), [{ row, vector }])).toEqual([]);
  });
});

test.each([
  ['fnt257/ntt/hks24', 'fnt257/basemul/hks24', 'b'],
  ['fnt257/basemul/hks24', 'fnt257/intt/hks24', 'a'],
  ['dilithium/ntt/barrett-ct', 'dilithium5/row-product/montgomery-ct', 'vector'],
  ['dilithium5/row-product/montgomery-ct', 'dilithium/intt/barrett-ct', 'a'],
  ['dilithium/pointwise-accumulate/montgomery-ct', 'dilithium/reduce/shift', 'a'],
  ['dilithium/reduce/shift', 'dilithium/intt/montgomery-ct', 'a'],
])('all that %s returns, %s takes', async (first, second, input) => {
  const [{ bounds: returned }] = (await load(first)).contract.outputs;
  const { bounds: taken } = (await load(second)).inputs.find(({ name }) => name === input);
  expect(returned.low).toBeGreaterThanOrEqual(taken.low);
  expect(returned.high).toBeLessThanOrEqual(taken.high);
});

test.each(Object.entries(LEVELS))('the products of level %s have its sizes', async (level, { k, l, eta }) => {
  const shapeOf = async (product, input) => {
    const { length, bounds } = (await load(`dilithium${level}/${product}`)).inputs.find(({ name }) => name === input);
    return [length / N, Number(bounds.high)];
  };
  expect(await shapeOf('matrix-vector/montgomery-vt', 'matrix')).toEqual([k * l, Q - 1]);
  expect(await shapeOf('cs1/montgomery-ct', 'vector')).toEqual([l, eta]);
  expect(await shapeOf('cs2/montgomery-ct', 'vector')).toEqual([k, eta]);
  expect(await shapeOf('ct0/montgomery-mixed', 'vector')).toEqual([k, 2 ** 12]);
  expect(await shapeOf('ct1/montgomery-vt', 'vector')).toEqual([k, 2 ** 10 - 1]);
});
