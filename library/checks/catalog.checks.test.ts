// Every entry of the catalog under the checkers, so that a new one is checked with no line of its own.

import { describe, expect, test } from 'vitest';
import { CATALOG, Kernel } from '../catalog/index.ts';
import { loadSources } from '../catalog/sources.ts';
import { check, describeFinding } from './index.ts';

/** All that the catalog declassifies, and where. */
const MARKS = [
  'native/schemes/ml-dsa/keygen.c: the matrix seed',
  "native/schemes/ml-dsa/sampling.c: a sampler's decision to discard a candidate",
  "native/schemes/ml-dsa/sign.c: a rejection test's outcome",
  'native/schemes/ml-dsa/sign.c: an accepted z and h',
  'native/schemes/ml-dsa/sign.c: the challenge hash',
  'native/schemes/ml-dsa/sign.c: the matrix seed',
  'native/schemes/ml-kem/sampling.h: the matrix seed',
];

/**
 * Without secret branches, a path depends only on what is declassified, so one seed covers all but a signer's
 * rejections. These seeds meet them in the fewest attempts. One for ct0 takes millions of signatures to find.
 */
const SIGNING_SEEDS = {
  'ml-dsa-44/sign': { 5: ['r0 is too large', 'z is too large'], 29: ['r0 is too large', 'too many hints'] },
  'ml-dsa-65/sign': { 3: [] },
  'ml-dsa-87/sign': { 5: [] },
};

const isTiming = ({ kind }) => kind.startsWith('secret');

/** They have no secrets, and on the AVR the higher levels only repeat the lowest one's code for longer. */
const isRepeat = ({ id, cpu }) => cpu === 'avr' && /^ml-dsa-(65|87)\/verify/.test(id);

test.each(CATALOG.filter((entry) => !isRepeat(entry)))('$id on $cpu', async ({ id, cpu, operation, variant }) => {
  const kernel = await Kernel.load(id, { cpu });
  const marks = kernel.program.annotations.flatMap(({ statement, file }) =>
    statement.form === 'public' ? `${file}: ${statement.reason}` : [],
  );
  expect(MARKS).toEqual(expect.arrayContaining(marks));

  for (const seed of Object.keys(SIGNING_SEEDS[operation.id] ?? { 1: [] })) {
    const { findings, fault, secrets, witness } = await check({ kernel, options: { seed: Number(seed) } });
    expect(fault).toBeUndefined();
    if (!/\/(verify|check-\w+)$/.test(operation.id)) expect(secrets).not.toEqual([]);
    expect(findings.filter((each) => variant.constantTime || !isTiming(each)).map(describeFinding)).toEqual([]);
    if (variant.constantTime) continue;
    expect(findings).not.toEqual([]);
    expect(findings.every(({ kind }) => kind === 'secret-address')).toBe(variant.leaksOnlyAddresses === true);
    if (!operation.scheme) expect(witness !== undefined).toBe(!variant.leaksOnlyAddresses);
  }
});

describe.each(Object.entries(SIGNING_SEEDS))('%s', (id, seeds) => {
  test.each(Object.entries(seeds))('is rejected with seed %s for %j', async (seed, rejections) => {
    const { attempts } = (await Kernel.load(id, { cpu: 'cortex-m4' })).run({ seed: Number(seed) });
    expect(attempts.map(({ rejection }) => rejection)).toEqual([...rejections, null]);
  });
});

test('each listed mark is passed by some run', async () => {
  const ids = ['ml-dsa-44/keygen', 'ml-dsa-44/sign', 'ml-kem-512/keygen'];
  const kernels = await Promise.all(ids.map((id) => Kernel.load(id, { cpu: 'cortex-m4' })));
  const reports = await Promise.all(kernels.map((kernel) => check({ kernel })));
  const passed = reports.flatMap(({ declassified }) => declassified.map(({ file, reason }) => `${file}: ${reason}`));
  expect([...new Set(passed)].sort()).toEqual(MARKS);
});

test("a signer that transforms its secrets with the variable-time NTT leaks at the smull, as in hks24's §5.4", async () => {
  const name = 'native/armv7m/dilithium/ntt_montgomery_vt.S';
  const sources = await loadSources([name]);
  const replace = [{ name, text: sources.get(name) }];
  const read = (path) => sources.get(path);
  const kernel = await Kernel.load('ml-dsa-87/sign/haz24', { cpu: 'cortex-m3', replace, read });
  const { findings } = await check({ kernel, options: { seed: 5 } });
  expect(findings.map(({ kind, instruction, function: owner }) => [kind, instruction.split(' ')[0], owner])).toEqual([
    ['secret-latency', 'smull', 'dilithium_ntt'],
    ['secret-latency', 'smlal', 'dilithium_ntt'],
  ]);
  expect(sources.get(findings[0].file).split('\n')[findings[0].line - 1]).toMatch('smull');
});
