// The AVR's 16-bit transforms and the products made of them, at the ends of their ranges.

import { describe, expect, test } from 'vitest';
import { modular, ntt } from '../../reference/index.ts';
import { Kernel } from '../index.ts';
import { BARRETT_OVERFLOW, filled, largestNamed, sparse } from './inputs.testing.ts';

const load = (id) => Kernel.load(id, { cpu: 'avr' });
const boundsOf = (kernel, input) => kernel.inputs.find(({ name }) => name === input).bounds;

describe('multiplication modulo 3329', () => {
  test('standard Barrett subtracts exactly the multiple of q that its formula gives', async () => {
    const kernel = await load('kyber/modmul/barrett');
    for (let seed = 0; seed < 500; seed++) {
      const { inputs, outputs } = kernel.run({ seed });
      const estimate = (inputs.a * modular.barrettScaled(inputs.b, 3329, 16) + 2 ** 15) >> 16;
      expect(outputs.r).toBe(inputs.a * inputs.b - estimate * 3329);
    }
  });

  test.each(['barrett', 'montgomery', 'plantard', 'lookup', 'solinas'])(
    '%s is right for the largest operand and every constant',
    async (name) => {
      const kernel = await load(`kyber/modmul/${name}`);
      const { low, high } = boundsOf(kernel, 'a');
      const a = Number(low < 0n ? low : high);
      expect([...Array(3329).keys()].filter((b) => !kernel.run({ input: { a, b } }).correct)).toEqual([]);
    },
  );
});

test('Kyber’s NTT passes an input on which half-approximate Barrett overflows', async () => {
  const kernel = await load('kyber/ntt/barrett');
  const input = { a: BARRETT_OVERFLOW };
  expect([kernel.run({ input }).correct, largestNamed(kernel, input, 'top_out', 'bottom_out')]).toEqual([true, 6538]);
});

describe.each([1, -1])('when every layer adds a large product of sign %d to coefficient 0', (sign) => {
  async function pushed(id, ring) {
    const { q } = ring;
    const kernel = await load(id);
    const start = sign * Number(boundsOf(kernel, 'a').high);
    // Any nearer to q/2, and the multiplication could return the residue on the other side of zero.
    const product = sign * Math.floor(0.46 * q);
    const a = sparse({ 0: start });
    for (let layer = 0; layer < ring.layers; layer++) {
      a[128 >> layer] = modular.centred(product * modular.inverse(ntt.zetas(ring)[2 ** layer], q), q);
    }
    return { ...kernel.run({ input: { a } }), sum: start + ring.layers * product };
  }

  test.each([
    ['kyber/ntt/barrett', ntt.KYBER],
    ['kyber/ntt/montgomery', ntt.KYBER],
    ['ntt769/ntt/montgomery', ntt.RING_769],
  ])('%s holds the whole sum', async (id, ring) => {
    const { correct, outputs, sum } = await pushed(id, ring);
    expect([correct, outputs.a[0]]).toEqual([true, sum]);
  });

  test('the NTT modulo 7681 is right although the sum does not fit 16 bits', async () => {
    const { correct, sum } = await pushed('ntt7681/ntt/barrett', ntt.RING_7681);
    expect([correct, Math.abs(sum) > 2 ** 15]).toEqual([true, true]);
  });
});

test('the CRT gives the integer itself up to 12,775,000, from the furthest residues', async () => {
  const integers = filled(256, 0).map((_, index) => (index & 1 ? -1 : 1) * (12_775_000 - 31 * (index >> 2)));
  const furthest = (q) =>
    integers.map((x, index) => (index & 2 ? 7681 - modular.mod(7681 - x, q) : modular.mod(x + 7681, q) - 7681));
  const kernel = await load('ntt3329x7681/crt/barrett');
  expect(kernel.run({ input: { residues: [...furthest(3329), ...furthest(7681)] } }).outputs.u).toEqual(integers);
});

test.each([
  ['lightsaber', 2, 5],
  ['saber', 3, 4],
  ['firesaber', 4, 3],
])('the inner product of %s is right on the largest sums', async (name, l, eta) => {
  const kernel = await load(`${name}/inner-product/ntt`);
  const { outputs, correct } = kernel.run({ input: { vector: filled(256 * l, 4095), secret: filled(256 * l, -eta) } });
  expect([correct, outputs.product[255]]).toEqual([true, modular.mod(-256 * 4095 * l * eta, 2 ** 16)]);
});
