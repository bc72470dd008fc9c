// The kernels of the Cortex-M4 and the Cortex-M0+, at the ends of their ranges.

import { expect, test } from 'vitest';
import { dilithium, modular, wide } from '../../reference/index.ts';
import { Kernel, run } from '../index.ts';
import { polynomial } from './inputs.testing.ts';

const { Q } = dilithium;
const M4 = { cpu: 'cortex-m4' };
const M0 = { cpu: 'cortex-m0plus' };

test.each([
  ['barrett-standard', M4, -2147393934, -2119952, '0.750'],
  ['barrett-approx', M0, -2147352585, -3724232, '3.247'],
])('%s reaches the top of its range on %o', async (name, target, a, b, reached) => {
  const { correct, outputs } = await run(`dilithium/modmul/${name}`, { ...target, input: { a, b } });
  expect([correct, (outputs.r / Q).toFixed(3)]).toEqual([true, reached]);
});

test('Montgomery multiplication on the Cortex-M0+ is right where its middle terms are largest', async () => {
  const kernel = await Kernel.load('dilithium/modmul/montgomery-ct', M0);
  const limit = Number(kernel.inputs[0].bounds.high);
  for (const stored of [-63 * 2 ** 16 - 1, 63 * 2 ** 16 - 1, (Q - 1) / 2, -(Q - 1) / 2]) {
    const b = modular.multiply(stored, dilithium.R_INVERSE, Q);
    for (const a of [-limit, -limit + 0xffff, limit - 1, limit]) {
      expect(kernel.run({ input: { a, b } }).problem).toBeUndefined();
    }
  }
});

test.each([
  ['barrett', 3n],
  ['montgomery', 1n],
])('64-bit %s multiplication needs all of its range', async (name, multiples) => {
  const kernel = await Kernel.load(`wide/modmul/${name}`, M4);
  const results = polynomial((seed) => kernel.run({ seed, input: { a: '0xFEDCBA98F6543211' } }), 200);
  expect(results.filter(({ correct }) => !correct)).toEqual([]);
  expect(results.some(({ outputs }) => outputs.r / wide.Q === multiples)).toBe(true);
});

test.each(['ntt', 'intt'])(
  'fnt257/%s on the Cortex-M4 is right for any signs at the ends of its range',
  async (stage) => {
    const kernel = await Kernel.load(`fnt257/${stage}`, M4);
    const high = Number(kernel.inputs[0].bounds.high);
    for (let seed = 0; seed < 50; seed++) {
      const a = kernel.valuesFor({ seed }).inputs.a.map((value) => (value < 0 ? -high : high));
      expect(kernel.run({ input: { a } }).problem).toBeUndefined();
    }
  },
);
