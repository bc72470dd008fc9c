// Our kernels against what hks23 and hks24 publish, under the papers' conditions.

import { describe, expect, test } from 'vitest';
import { dilithium, modular } from '../reference/index.ts';
import { Kernel, run } from './index.ts';

const { Q } = dilithium;

const BARRETT_CONDITIONS = { cpu: 'cortex-m3', board: 'stm32f207', buffers: 0x2001c000, stack: 0x20020000 };
const MONTGOMERY_CONDITIONS = { cpu: 'cortex-m3', board: 'sam3x8e' };
const AVR_CONDITIONS = { cpu: 'avr', board: 'atmega1284p' };

describe.each([
  ['barrett-ct', BARRETT_CONDITIONS, 21_876, 26_524],
  ['barrett-vt', BARRETT_CONDITIONS, 15_985, 19_067],
  ['montgomery-ct', MONTGOMERY_CONDITIONS, 33_025, 36_609],
  ['montgomery-vt', MONTGOMERY_CONDITIONS, 19_347, 21_006],
  ['barrett-ct', AVR_CONDITIONS, 202_917, 236_028],
  ['montgomery-ct', AVR_CONDITIONS, 482_828, 596_740],
])('%s under %o', (variant, conditions, ntt, intt) => {
  test.each(Object.entries({ ntt, intt }))(
    'the %s is at most 3%% slower than the published %d',
    async (name, published) => {
      const kernel = await Kernel.load(`dilithium/${name}/${variant}`, conditions);
      for (const seed of [1, 2, 3])
        expect(kernel.run({ ...conditions, seed }).cycles).toBeLessThanOrEqual(1.03 * published);
    },
  );
});

test.each([
  ['barrett-approx', 10, 12],
  ['montgomery-ct', 19, 23],
])('%s takes %d cycles on the Cortex-M3, and %d with both operands to split', async (variant, alone, withSplitting) => {
  const { regions } = await run(`dilithium/modmul/${variant}`, { cpu: 'cortex-m3' });
  expect([regions.modmul, regions.modmul + regions.split]).toEqual([alone, withSplitting]);
});

test.each([
  ['dilithium/modmul/barrett-approx', 129],
  ['dilithium/modmul/montgomery-ct', 184],
  ['multiply/mulsu_16x16_32', 17],
  ['multiply/muls_16x16_32', 18],
  ['multiply/muls32xq_lo32', 23],
  ['multiply/muls32x32_lo32', 36],
  ['multiply/muls32xqinv_lo32', 27],
  ['multiply/muls32xq_hi32', 51],
  ['multiply/muls32x32_64', 102],
])('%s takes at most the %d cycles of hks24 Table 22 on AVR', async (id, published) => {
  const { regions } = await run(id, AVR_CONDITIONS);
  expect(regions.modmul ?? regions.multiply).toBeLessThanOrEqual(published);
});

describe('the Barrett variants', () => {
  const halves = (word) => [word >> 16n, word & 0xffffn];
  const splitEstimate = (rounding) => (a, scaled) => {
    const [[ah, al], [bh, bl]] = [halves(a), halves(scaled)];
    return ah * bh + ((al * bh + rounding) >> 16n) + ((ah * bl) >> 16n);
  };

  describe.each([
    ['standard', 'cortex-m3', -2147393934, -2119952, '0.750', (a, scaled) => (a * scaled + (1n << 31n)) >> 32n],
    ['floor', 'cortex-m3', -2147386555, -2005360, '1.250', (a, scaled) => (a * scaled) >> 32n],
    ['half', 'cortex-m3', -2147352586, 3772185, '2.747', splitEstimate(1n << 15n)],
    ['approx', 'cortex-m3', -2147352585, -3724232, '3.247', splitEstimate(0n)],
    ['approx', 'avr', -2147352585, -3724232, '3.247', splitEstimate(0n)],
  ])('%s on %s', (name, cpu, a, b, highest, estimate) => {
    const id = `dilithium/modmul/barrett-${name}`;

    test(`reaches ${highest} q on its worst known input`, async () => {
      const { outputs, correct } = await run(id, { cpu, input: { a, b } });
      expect([(outputs.r / Q).toFixed(3), correct]).toEqual([highest, true]);
    });

    test('subtracts exactly the multiple of q that its formula gives', async () => {
      const kernel = await Kernel.load(id, { cpu });
      for (let seed = 0; seed < 500; seed++) {
        const { inputs, outputs } = kernel.run({ seed });
        const [x, y] = [BigInt(inputs.a), BigInt(inputs.b)];
        expect(BigInt(outputs.r)).toBe(x * y - estimate(x, BigInt(modular.barrettScaled(inputs.b, Q))) * BigInt(Q));
      }
    });
  });
});
