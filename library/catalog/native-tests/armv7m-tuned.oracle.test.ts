// The tuned Cortex-M kernels: their counts, and inputs that take their narrow ranges to the ends.

import { describe, expect, test } from 'vitest';
import { dilithium, modular } from '../../reference/index.ts';
import { Kernel, run } from '../index.ts';
import { largestNamed, problems, upTo } from './inputs.testing.ts';

const { N, Q } = dilithium;
const cpu = 'cortex-m3';

const load = (id) => Kernel.load(`${id}/tuned`, { cpu });

test.each([
  ['dilithium/ntt', 12_431],
  ['dilithium/intt', 13_929],
  ['dilithium/pointwise', 4229],
  ['fnt257/ntt', 5156],
  ['polymul/multiply', 37_111],
  ['keccak/permute', 8757],
])('%s takes %d cycles', async (id, cycles) => {
  expect((await run(`${id}/tuned`, { cpu })).cycles).toBe(cycles);
});

test('the multiplication takes 7 cycles, and is exact at its limit for the constants with least room', async () => {
  const kernel = await load('dilithium/modmul');
  const limit = Number(kernel.inputs[0].bounds.high);
  // Each of these has b″ at one end of its range, with nearly half a unit cut off beyond it.
  const rests = [(Q - 1) / 2, (Q - 1) / 2 - 63, (Q - 1) / 2 - 64].flatMap((rest) => [rest, -rest]);
  const constants = rests.map((rest) => modular.multiply(rest, dilithium.R_INVERSE, Q));
  const operands = upTo(257).flatMap((step) => [limit - step, step - limit]);
  const inputs = constants.flatMap((b) => operands.map((a) => ({ a, b })));
  expect(problems(kernel, inputs)).toEqual([]);
  expect(kernel.run().regions.modmul).toBe(7);
});

describe('Dilithium’s transforms', () => {
  /** The bottom whose product with this factor is as large as a product can be. */
  const pushing = (factor, sign) =>
    modular.centred(modular.multiply(sign * (Q >> 1), modular.inverse(factor, Q), Q), Q);

  /**
   * With all else zero, a[first] is a top in every layer, and meets the inputs `span` away unchanged. Each of these
   * adds q/2 to it on the way to one block. One of the two starts leaves q/2 after any reduction, and the other q.
   */
  function chains(first, steps) {
    return [Q - 1, Q >> 1, 1 - Q, -(Q >> 1)].map((start) => {
      const a = Array(N).fill(0).with(first, start);
      for (const { span, factor, isLower } of steps)
        a[first + span] = pushing(factor, Math.sign(start) * (-1) ** isLower);
      return { a };
    });
  }

  /** Makes the largest bottom that can meet factor `node` of the tree, which lies in layer `depth`. */
  function forwardChains(node) {
    const depth = Math.floor(Math.log2(node));
    const steps = upTo(depth).map((layer) => ({
      span: 128 >> layer,
      factor: dilithium.ZETAS[node >> (depth - layer)],
      isLower: (node >> (depth - layer - 1)) & 1,
    }));
    return chains(depth < 8 ? 128 >> depth : 0, steps);
  }

  test('the NTT is right when each factor meets its largest bottom', async () => {
    const kernel = await load('dilithium/ntt');
    const inputs = upTo(N - 1).flatMap((index) => forwardChains(index + 1));
    expect(problems(kernel, inputs)).toEqual([]);
    expect(largestNamed(kernel, forwardChains(8)[0], 'bottom')).toBe(Q - 1 + 3 * (Q >> 1));
  });

  test('the NTT reaches the bound on its output', async () => {
    const { outputs, correct } = (await load('dilithium/ntt')).run({ input: forwardChains(N)[0] });
    expect([correct, outputs.a[0]]).toEqual([true, Q - 1 + 8 * (Q >> 1)]);
  });

  test('the inverse is right when each factor of its twist meets its largest coefficient', async () => {
    const kernel = await load('dilithium/intt');
    const inverseRoot = modular.inverse(dilithium.ROOT, Q);
    const towards = (index) =>
      upTo(8).map((layer) => ({
        span: 1 << layer,
        factor: modular.power(inverseRoot, (N >> layer) * (index % (1 << layer)), Q),
        isLower: (index >> layer) & 1,
      }));
    const inputs = upTo(N).flatMap((index) => chains(0, towards(index)));
    expect(problems(kernel, inputs)).toEqual([]);
    const reached = chains(0, towards(N - 1)).map((input) => largestNamed(kernel, input, 'bottom_out'));
    expect(Math.max(...reached)).toBeGreaterThan(1.99 * Q);
  });

  test('the inverse is right when sums that are never multiplied double, in each row', async () => {
    const filling = (first, length) => ({ a: upTo(N).map((i) => (i >= first && i < first + length ? Q - 1 : 0)) });
    const inputs = [2, 4, 8, 16, 32, 64, 128].flatMap((size) => upTo(N / size).map((row) => filling(row * size, size)));
    expect(problems(await load('dilithium/intt'), inputs)).toEqual([]);
  });
});

test('the Fermat number transform is right for every pattern of signs in its first pass', async () => {
  const signed = (pattern) => upTo(N).map((index) => ((pattern(index % 32) >> (index >> 5)) & 1 ? -4096 : 4096));
  // With one pattern in all columns, the later passes also add like to like.
  const inputs = upTo(256).flatMap((n) => [signed(() => n), signed((column) => n + column)].map((a) => ({ a })));
  const kernel = await load('fnt257/ntt');
  expect(problems(kernel, inputs)).toEqual([]);
  expect(largestNamed(kernel, inputs[1], 'product')).toBeGreaterThan(2 ** 22);
});
