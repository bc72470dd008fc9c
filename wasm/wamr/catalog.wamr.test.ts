import { describe, expect, test } from 'vitest';
import { CATALOG, exportKernel, Kernel } from '../../library/catalog/index.ts';
import { SCHEME_SAMPLES } from '../../library/catalog/samples.testing.ts';
import { file } from '../../library/node/cli.testing.ts';
import { callWords, runAsCall } from '../../library/node/export.testing.ts';
import { wamr } from './host.testing.ts';

/** The interpreter is some fifteen times slower than the JIT, so it repeats only the short runs and a few schemes. */
const MOST_INTERPRETED = { kernel: 20_000, scheme: 2_000_000 };

describe.concurrent('under WAMR as in Node', () => {
  test.each(CATALOG.map((entry, index) => [entry.id, entry.cpu, index]))('%s on %s', async (id, cpu, index) => {
    const kernel = await Kernel.load(id, { cpu });
    const { files, call } = exportKernel(kernel);
    const words = ['call', file(`${index}.elf`, files.get('kernel.elf')), ...callWords(call), '--json'];
    const runs = [wamr(...words)];
    const expected = runAsCall(kernel);
    const most = MOST_INTERPRETED[SCHEME_SAMPLES.includes(kernel.entry) ? 'scheme' : 'kernel'];
    if (expected.instructions <= most) runs.push(wamr(...words, '--interpret'));
    for (const { status, out, err } of await Promise.all(runs)) {
      expect([status, err]).toEqual([0, '']);
      expect(JSON.parse(out)).toEqual(expected);
    }
  });
});
