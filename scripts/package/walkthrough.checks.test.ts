// The steps of docs/walkthrough.md that change example/. The package suite runs the example as it is.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { load, profile, reference, run, samplePolynomials } from '../../library/node/index.ts';
import '../../library/node/vitest/index.ts';
import { asSaved, exampleFiles } from './example.testing.ts';

const RING = { q: 12289, root: 49, layers: 9 };
const [INPUT] = samplePolynomials({ length: 512, within: [-6144, 6144] });

/** Calls the NTT of a copy of src/, in which `change` has been made to each file. */
async function transform(cpu, change = (text) => text) {
  const root = mkdtempSync(join(tmpdir(), 'my ntt à '));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(exampleFiles('src'))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), change(text));
  }
  return (await load(join(root, cpu, 'ntt.S'), { cpu })).call('falcon_ntt', [Int16Array.from(INPUT)]);
}

describe.each([
  { cpu: 'cortex-m3', cycles: 56_120, leak: 'cmp top, #0; bge 9f; add top, q; 9:' },
  { cpu: 'avr', cycles: 216_186, leak: 'sbrc r23, 7 $ nop' },
])('the NTT on $cpu', ({ cpu, cycles, leak }) => {
  test.each([
    ['clean', undefined],
    ['as Windows saves them', asSaved],
  ])('is right, with its files %s', async (_, change) => {
    const result = await transform(cpu, change);
    expect(result.buffers[0]).toEqualMod(reference.ntt.forward(RING, INPUT), RING.q);
    expect(result).toPassChecks();
    expect([result.cycles, profile(result).lines[0].file]).toEqual([cycles, expect.stringMatching(/butterfly\.inc$/)]);
  });

  test('overflows without its reduction', async () => {
    const result = await transform(cpu, (text) => text.replace(/^ +reduce .*\n/m, ''));
    expect(() => expect(result).toStayInRange()).toThrow(/butterfly\.inc:\d+: overflow: \w+_out/);
  });

  test('leaks with a branch on a sign, although it is still right', async () => {
    const result = await transform(cpu, (text) => text.replace(/^ +reduce .*/m, (line) => `${leak}\n${line}`));
    expect(result.buffers[0]).toEqualMod(reference.ntt.forward(RING, INPUT), RING.q);
    expect(() => expect(result).toBeConstantTime()).toThrow(/butterfly\.inc:\d+: secret-branch/);
  });
});

describe('Keccak in ML-DSA', () => {
  const { 'permute.S': permute } = exampleFiles('keccak');
  const signWith = (text) => run('ml-dsa-44/sign', { cpu: 'cortex-m3', replace: [{ name: 'permute.S', text }] });

  test('a slower one adds cycles to the hashing alone', async () => {
    const [ours, slower] = [await run('ml-dsa-44/sign', { cpu: 'cortex-m3' }), await signWith(asSaved(permute))];
    expect(slower.problem).toBeUndefined();
    expect(slower).toPassChecks();
    expect(slower.cycleChange).toBeGreaterThan(1e6);
    // The rest of the program has moved in flash, which changes a few of its stalls.
    expect((slower.regions.hash - ours.regions.hash) / slower.cycleChange).toBeCloseTo(1, 2);
  });

  test('a wrong one fails alone', async () => {
    const { correct, replacements } = await signWith(permute.replace('bic   r3', 'and   r3'));
    expect([correct, replacements[0].verdict]).toEqual([false, 'wrong']);
  });
});
