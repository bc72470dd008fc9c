// The Fermat number transform and Dilithium's products on the Cortex-M3, at the ends of their ranges.

import { describe, expect, test } from 'vitest';
import { dilithium } from '../../reference/index.ts';
import { Kernel } from '../index.ts';
import { largestNamed, polynomial, problems } from './inputs.testing.ts';

const { N, Q, LEVELS } = dilithium;

const load = (id) => Kernel.load(id, { cpu: 'cortex-m3' });

describe('the Fermat number transform', () => {
  test('holds the most that three layers of shifts can make', async () => {
    const kernel = await load('fnt257/ntt/hks24');
    // Each of the 32 groups of eight takes another of the 256 patterns of signs.
    const signed = (run) => polynomial((index) => (((32 * run + (index % 32)) >> (index >> 5)) & 1 ? -4096 : 4096));
    const inputs = polynomial((run) => ({ a: signed(run) }), 8);
    expect(problems(kernel, inputs)).toEqual([]);
    expect(largestNamed(kernel, inputs[1], 'top_out')).toBe(142545 * 4096);
  });

  test('inverts when the last pass starts from folded values that lie far apart', async () => {
    const kernel = await load('fnt257/intt/hks24');
    // A block's 16 even coefficients add up to the first value of that pass. These sums fold to 65662 and -128.
    const block = (isHigh, index) => (isHigh ? 2 ** 19 - Number(index % 32 === 0) : -(2 ** 19));
    const inputs = polynomial((pattern) => ({ a: polynomial((index) => block((pattern >> (index >> 5)) & 1, index)) }));
    expect(problems(kernel, inputs)).toEqual([]);
    expect(largestNamed(kernel, inputs[0b10011001], 'product')).toBe(17680 * (65662 + 128));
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
