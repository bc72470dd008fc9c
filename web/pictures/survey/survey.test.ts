import { expect, test } from 'vitest';
import { Kernel, record } from '../../../library/index.ts';
import { drawInputs, KINDS, operandsOf, RUNS_PER_KIND } from './draws.ts';
import { spreadOf } from './histograms.ts';

const recordingOf = async (name) => record(await Kernel.load(`dilithium/modmul/${name}`, { cpu: 'cortex-m3' }));

test('each kind of operand is what it says, and suits both machines of a race', async () => {
  const inputs = drawInputs(operandsOf(await Promise.all(['barrett-approx', 'montgomery-ct'].map(recordingOf))));
  const limit = 2 ** 31 - 2 ** 22;
  const holds = {
    uniform: (a) => Math.abs(a) <= limit,
    'near a limit': (a) => Math.abs(a) <= limit && Math.abs(a) > 0.93 * limit,
    'low half zero': (a) => Math.abs(a) <= limit && (a & 0xffff) === 0,
    'high half zero': (a) => a >>> 16 === 0,
    'at most 4 in size': (a) => Math.abs(a) <= 4,
  };
  expect(inputs.length).toBe(5 * RUNS_PER_KIND);
  expect(inputs.filter(({ a }, index) => !holds[KINDS[Math.floor(index / RUNS_PER_KIND)]](a))).toEqual([]);
});

test('no bar straddles a bound, and a wild result stays in view', () => {
  const samples = [-1, 0, 3328, 3329, 1e9].map((r) => ({ outputs: { r }, correct: r >= 0 && r < 3329 }));
  const { bars, barWidth, wrong, highest } = spreadOf(samples, 3329, [0, 3328], [-1000, 4329]);
  expect(bars.map(({ from }) => from / barWidth)).toEqual([-1, 0, 15, 16, 19]);
  expect([wrong, highest]).toEqual([3, samples[4]]);
});
