import { describe, expect, test } from 'vitest';
import { dilithium, modular } from '../../reference/index.ts';
import { Kernel, run } from '../index.ts';

const { Q } = dilithium;

test.each([
  ['barrett-approx', 10, 12],
  ['montgomery-ct', 19, 23],
])('%s takes %d cycles on the Cortex-M3, and %d with both operands to split', async (variant, alone, withSplitting) => {
  const { regions } = await run(`dilithium/modmul/${variant}`, { cpu: 'cortex-m3' });
  expect([regions.modmul, regions.modmul + regions.split]).toEqual([alone, withSplitting]);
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
