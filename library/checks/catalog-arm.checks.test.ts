import { describe, expect, test } from 'vitest';
import { Kernel } from '../catalog/index.ts';
import { loadSources } from '../catalog/sources.ts';
import { checkEntries, MARKS, SIGNING_SEEDS } from './catalog.testing.ts';
import { check } from './index.ts';

checkEntries(({ cpu }) => cpu !== 'avr');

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
