import { describe, expect, test } from 'vitest';
import { atOnce } from '../../slices.ts';
import { transformsOf } from '../../trace/index.ts';
import { Kernel, SchemeExploration } from '../index.ts';

describe('an explored key exchange', async () => {
  const kernel = await Kernel.load('ml-kem-512/decaps/haz24', { cpu: 'cortex-m4' });
  const run = kernel.run();
  const exploration = atOnce(SchemeExploration.open(kernel));
  const whole = exploration.chart({ from: 0, to: run.cycles }, 1000);
  const callOf = (name) => whole.rows.flat().find((span) => span.name === name && span.calls === 1);

  test('has the figures of a plain run, and lanes that add up to them', () => {
    expect(exploration.summary.result).toEqual(run);
    const hashing = whole.columns.reduce((sum, { from, to, hashShare }) => sum + (to - from) * hashShare, 0);
    expect(hashing).toBeCloseTo(run.regions.hash);
    expect(Math.max(...whole.columns.map(({ stackBytes }) => stackBytes))).toBe(run.stackBytes);
  });

  test('sets hashing and kernels apart', () => {
    const kinds = ['keccak_permute', 'kyber_ntt', 'ml_kem_decaps'].map((name) => callOf(name).kind);
    expect(kinds).toEqual(['hashing', 'kernel', 'other']);
  });

  test('gives a small window the true ends of its calls, and a position for each cycle', () => {
    const ntt = callOf('kyber_ntt');
    const from = ntt.start.cycle + 100;
    const { rows, columns } = exploration.chart({ from, to: from + 50 }, 1000);
    expect([rows.at(-1), columns.length]).toEqual([[ntt], 50]);
    const cycleAt = (position) => exploration.glimpseAt(position).state.cycles;
    for (const { from, position } of columns)
      expect(cycleAt(position - 1) < from && from <= cycleAt(position)).toBe(true);
  });

  test("traces a kernel's whole call, with its own picture, from its first position to its last", () => {
    const { start, end } = callOf('kyber_ntt');
    const positions = [start.position - 1, start.position, end.position - 1, end.position];
    const recordings = positions.map((position) => exploration.recordingAt(position));
    expect(recordings.map(({ picture }) => picture)).toEqual(['scheme', 'butterflies', 'butterflies', 'scheme']);
    expect(transformsOf(recordings[1].trace).map(({ butterflies }) => butterflies.length)).toEqual([7 * 128]);
  });

  test('shows the end, and a run that faults up to its fault', () => {
    expect(exploration.glimpseAt(run.instructions).state.cycles).toBe(run.cycles);
    const faulted = atOnce(SchemeExploration.open(kernel, { maxCycles: 50_000 }));
    const { ending, end, result } = faulted.summary;
    expect([ending.fault.message, result]).toEqual([expect.stringMatching(/cycles/), undefined]);
    expect(faulted.chart({ from: 0, to: end.cycle }, 1000).rows[0][0].end).toEqual(end);
  });
});
