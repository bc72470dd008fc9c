// The 16-bit Plantard and Montgomery arithmetic on the Cortex-M3 and M4, at the ends of its ranges.

import { describe, expect, test } from 'vitest';
import { assemble } from '../../assembler/index.ts';
import { link } from '../../elf/index.ts';
import { Program } from '../../machine/index.ts';
import { dilithium, modular, ntt } from '../../reference/index.ts';
import { Contract } from '../contract.ts';
import { Kernel } from '../index.ts';
import { largest, largestNamed, polynomial } from './inputs.testing.ts';

const { N } = dilithium;
const Q = ntt.KYBER.q;

const load = (id, cpu = 'cortex-m3') => Kernel.load(id, { cpu });

/** Calls a function of a kernel's program by its own contract, with no check of the inputs. */
function callUnchecked({ program }, symbol, values) {
  return new Contract(program, symbol).enter(program, values).outputs(program.finish());
}

describe('Plantard multiplication', () => {
  const isRight = (kernel, a, b, prepared) =>
    (callUnchecked(kernel, 'kyber_modmul', { a, b_plantard: prepared }).r - a * b) % Q === 0;
  /** The constant that is scaled to q - 1, and so allows the least a. */
  const WORST = modular.inverse(2 ** 32, Q);

  test('is right for every twiddle factor, where the constants that haz24 prints are not', async () => {
    const kernel = await load('kyber/modmul/plantard');
    const asPrinted = (b) => Math.imul(b * 1976, 1806234369);
    const pairs = ntt.zetas(ntt.KYBER).flatMap((b) => [-4096, -785, 4096].map((a) => [a, b]));
    expect(pairs.filter(([a, b]) => !isRight(kernel, a, b, modular.plantardForm(b, Q)))).toEqual([]);
    expect(pairs.filter(([a, b]) => !isRight(kernel, a, b, asPrinted(b))).length).toBeGreaterThan(pairs.length / 2);
  });

  test.each([-137 * Q, 230 * Q])('is right at a = %d, the end of its contract, for every b', async (a) => {
    const kernel = await load('kyber/modmul/plantard');
    expect(polynomial((b) => kernel.run({ input: { a, b } }).problem ?? [], Q).flat()).toEqual([]);
  });

  test.each([-459205, 766208])('goes wrong at a = %d, which its contract refuses', async (a) => {
    const kernel = await load('kyber/modmul/plantard');
    expect(isRight(kernel, a, WORST, modular.plantardForm(WORST, Q))).toBe(false);
    expect(() => kernel.run({ input: { a, b: WORST } })).toThrow('outside its range');
  });

  test.each([
    ['ntt769', 769, 2034603],
    ['kyber', 3329, 459205],
  ])('in the %s transforms meets nothing near its first failure', async (subject, q, firstFailure) => {
    for (const stage of ['ntt', 'intt']) {
      const kernel = await load(`${subject}/${stage}/plantard`);
      const high = Number(kernel.inputs[0].bounds.high);
      const reached = largestNamed(kernel, { a: polynomial(() => high) }, 'top_out', 'bottom_out');
      expect(reached).toBeGreaterThan(high);
      expect(reached).toBeLessThan(Math.min(2 ** 15 + 1.5 * q, firstFailure));
    }
  });
});

test.each([
  ['ntt769x3329/crt/plantard', 769, 3329],
  ['ntt3329x7681/crt/montgomery', 3329, 7681],
])('%s centres its quotient for every difference of two outputs of the inverses', async (id, q0, q1) => {
  const kernel = await load(id);
  for (let first = -q0 - q1; first <= q0 + q1; first += N) {
    const residues = [...polynomial(() => 0), ...polynomial((index) => first + index)];
    const { correct, outputs } = kernel.run({ input: { residues } });
    expect([correct, largest(outputs.u) <= (q0 * (q1 - 1)) / 2]).toEqual([true, true]);
  }
});

test.each([
  ['cortex-m3', 1],
  ['cortex-m3', -1],
  ['cortex-m4', 1],
  ['cortex-m4', -1],
])('kyber_accumulate on the %s adds the largest products, of sign %d, and centres the sum', async (cpu, sign) => {
  const { entry, board, sources } = await load('kyber/basemul/plantard', cpu);
  const object = assemble(entry.source, { board, read: (name) => sources.get(name) });
  const kernel = { program: await Program.load(link([object], { board }), board) };
  const [a, b, c] = [sign * 27000, 27000, sign * 16384].map((value) => polynomial(() => value));
  const twisted = callUnchecked(kernel, 'kyber_precompute', { b });
  const products = ntt.baseProduct(ntt.KYBER, a, b);
  expect(callUnchecked(kernel, 'kyber_accumulate', { c, a, b, ...twisted }).c).toEqual(
    products.map((product, index) => modular.centred(c[index] + product * entry.variant.constants.scale, Q)),
  );
});

describe('Saber’s largest sums, which fill 98% of the modulus', () => {
  test.each([
    ['saber', 3, 4],
    ['firesaber', 4, 3],
  ])('come out right in %s', async (name, rank, most) => {
    const kernel = await load(`${name}/inner-product/ntt`);
    // The last coefficient of a product adds up all 256 terms with the same sign. 4096 is centred to -4096.
    for (const [first, sign] of polynomial((index) => [index, index % 2 ? 1 : -1], 12)) {
      const vector = polynomial((index) => 4096 + Number(index < first), rank * N);
      const secret = polynomial(() => sign * most, rank * N);
      expect(kernel.run({ input: { vector, secret } }).problem).toBeUndefined();
    }
  });

  test('come out as integers in a single product', async () => {
    const kernel = await load('polymul/multiply/ntt3329x7681');
    const { outputs } = kernel.run({ input: { a: polynomial(() => -4096), b: polynomial(() => 12) } });
    expect(outputs.c).toEqual(polynomial((index) => 4096 * 12 * (254 - 2 * index)));
  });
});
