// What all families' products have in common: their stages fit together, and their largest results are exact.

import { expect, test } from 'vitest';
import { dilithium, modular } from '../../reference/index.ts';
import { CATALOG, findEntry, Kernel } from '../index.ts';
import { filled } from './inputs.testing.ts';

async function expectToFit(cpu, first, second, input = 'a') {
  const [{ bounds: returned }] = (await Kernel.load(first, { cpu })).contract.outputs;
  const { bounds: taken } = (await Kernel.load(second, { cpu })).inputs.find(({ name }) => name === input);
  expect(returned.low).toBeGreaterThanOrEqual(taken.low);
  expect(returned.high).toBeLessThanOrEqual(taken.high);
}

test.each([
  ['fnt257/ntt/hks24', 'fnt257/basemul/hks24', 'b'],
  ['fnt257/basemul/hks24', 'fnt257/intt/hks24', 'a'],
  ['dilithium/ntt/barrett-ct', 'dilithium5/row-product/montgomery-ct', 'vector'],
  ['dilithium5/row-product/montgomery-ct', 'dilithium/intt/barrett-ct', 'a'],
  ['dilithium/pointwise-accumulate/montgomery-ct', 'dilithium/reduce/shift', 'a'],
  ['dilithium/reduce/shift', 'dilithium/intt/montgomery-ct', 'a'],
])('on the Cortex-M3, all that %s returns, %s takes', (...stages) => expectToFit('cortex-m3', ...stages));

test.each([
  ['kyber/ntt/barrett', 'kyber/basemul-accumulate/barrett'],
  ['kyber/basemul-accumulate/barrett', 'kyber/intt/barrett'],
  ['kyber/intt/barrett', 'ntt3329x7681/crt/barrett', 'residues'],
  ['ntt7681/ntt/barrett', 'ntt7681/basemul-accumulate/barrett'],
  ['ntt7681/basemul-accumulate/barrett', 'ntt7681/intt/barrett'],
  ['ntt7681/intt/barrett', 'ntt3329x7681/crt/barrett', 'residues'],
  ['fnt257/basemul/hks24', 'fnt257/intt/hks24'],
  ['ntt769/basemul/montgomery', 'ntt769/intt/montgomery'],
  ['dilithium/ntt/barrett-ct', 'dilithium/pointwise/barrett-ct'],
  ['dilithium/pointwise-accumulate/barrett-ct', 'dilithium/intt/barrett-ct'],
  ['dilithium/ntt/montgomery-ct', 'dilithium/pointwise/montgomery-ct'],
  ['dilithium/pointwise/montgomery-ct', 'dilithium/intt/montgomery-ct'],
  ['dilithium/ntt/tuned', 'dilithium/pointwise/tuned'],
  ['dilithium/ntt/compact', 'dilithium/pointwise/montgomery-ct'],
  ['dilithium/ntt/montgomery-ct', 'dilithium/pointwise-accumulate/tuned'],
  ['dilithium/pointwise/tuned', 'dilithium/intt/compact'],
  ['dilithium/pointwise-accumulate/tuned', 'dilithium/intt/tuned'],
  ['kyber/ntt/tuned', 'kyber/basemul-accumulate/montgomery'],
  ['kyber/basemul-accumulate/montgomery', 'kyber/intt/tuned'],
  ['kyber/intt/tuned', 'ntt3329x7681/crt/barrett', 'residues'],
])('on AVR, all that %s returns, %s takes', (...stages) => expectToFit('avr', ...stages));

test.each([
  ['ntt769', 'plantard', 'cortex-m3'],
  ['kyber', 'plantard', 'cortex-m3'],
  ['kyber', 'montgomery', 'cortex-m3'],
  ['ntt7681', 'montgomery', 'cortex-m3'],
  ['ntt769', 'plantard', 'cortex-m4'],
  ['kyber', 'plantard', 'cortex-m4'],
  ['fnt257', 'ahks22', 'cortex-m4'],
])('the stages of %s with %s on the %s fit together, and their factors cancel', async (subject, name, cpu) => {
  const [forward, product, inverse] = ['ntt', 'basemul', 'intt'].map((stage) => `${subject}/${stage}/${name}`);
  await expectToFit(cpu, forward, product, 'a');
  await expectToFit(cpu, forward, product, 'b');
  await expectToFit(cpu, product, inverse);
  const [first, second] = [product, inverse].map((id) => findEntry(id, cpu));
  const scales = [first, second].map(({ variant }) => variant.constants.scale);
  expect(modular.multiply(...scales, first.operation.modulus)).toBe(1);
});

/** These work modulo less than q, or centre their results. On AVR, the highest level has the largest products. */
const EXACT = CATALOG.filter(({ id, cpu }) =>
  (cpu === 'avr' ? /^dilithium(5\/c(s2|t0)|3\/cs2\/ntt)/ : /^dilithium\d\/c[st]\d\/(fnt|ntt|nussbaumer)/).test(id),
);

test.for(EXACT)('$id on $cpu gives the largest integers of both signs exactly', async ({ id, cpu }) => {
  const { tau } = dilithium.LEVELS[id['dilithium'.length]];
  const kernel = await Kernel.load(id, { cpu });
  const { length, bounds } = kernel.inputs[1];
  const size = Number(bounds.high);
  const input = { c: filled(256, 0).fill(1, 256 - tau), vector: filled(length, size) };
  const { outputs, correct } = kernel.run({ input });
  expect([correct, outputs.product[0], outputs.product.at(-1)]).toEqual([true, -tau * size, tau * size]);
});
