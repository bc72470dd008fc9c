import { describe, expect, test } from 'vitest';
import { CATALOG, exportKernel, Kernel, type Exported } from '../../library/catalog/index.ts';
import { SCHEME_SAMPLES } from '../../library/catalog/samples.testing.ts';
import { DEFAULT_MAX_CYCLES } from '../../library/machine/index.ts';
import { file } from '../../library/node/cli.testing.ts';
import { seedWith } from '../../library/catalog/samples.testing.ts';
import { callWords, expectedJson, exportBriefly } from '../../library/node/export.testing.ts';
import { wamr } from './host.testing.ts';

/** The interpreter is far slower than the JIT, so it repeats only the short runs and a few schemes. */
const MOST_INTERPRETED = { kernel: 2_000, scheme: 5_000_000 };

let fileCount = 0;

async function expectSame(exported: Exported, ...flags: string[]) {
  const elf = file(`${fileCount++}.elf`, exported.files.get('kernel.elf'));
  const { status, out, err } = await wamr('call', elf, ...callWords(exported.call), '--json', ...flags);
  expect(JSON.parse(out)).toEqual(expectedJson(exported));
  expect([status, err]).toEqual([0, '']);
}

describe.concurrent('under WAMR as in Node', () => {
  test('a run beyond the default limit of cycles', async () => {
    const id = 'ml-dsa-65/sign';
    const seed = seedWith(await Kernel.load(id, { cpu: 'cortex-m4' }), (attempts) => attempts >= 20);
    const exported = exportKernel(await Kernel.load(`${id}/hks24`, { cpu: 'avr' }), { seed });
    expect(exported.expected.cycles).toBeGreaterThan(DEFAULT_MAX_CYCLES);
    await expectSame(exported);
  });

  test.each(CATALOG.map(({ id, cpu }) => [id, cpu]))('%s on %s', async (id, cpu) => {
    const kernel = await Kernel.load(id, { cpu });
    const exported = exportBriefly(kernel);
    await expectSame(exported);
    const most = MOST_INTERPRETED[SCHEME_SAMPLES.includes(kernel.entry) ? 'scheme' : 'kernel'];
    if (exported.expected.instructions <= most) await expectSame(exported, '--interpret');
  });
});
