// The built library in a page, bundled as a user would bundle it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import type * as Library from '../../../library/index.ts';
import { launchApp } from '../../browser.ts';
import type { Job, Timing } from './engines.ts';

const ROOT = join(import.meta.dirname, '../../..');

export interface ChromiumHost {
  /** In a new profile. `seconds` are by the clock. */
  run(job: Job): Promise<Timing>;
  close(): Promise<void>;
}

export async function launchChromiumHost(): Promise<ChromiumHost> {
  const outDir = join(ROOT, 'build/library-in-page');
  const lib = { entry: join(ROOT, 'dist/library/index.js'), formats: ['es' as const], fileName: 'index' };
  await build({ configFile: false, logLevel: 'warn', build: { outDir, emptyOutDir: true, lib } });
  const app = await launchApp(outDir);
  return {
    close: () => app.close(),
    async run(job) {
      const page = await app.newPage();
      await page.goto(`${app.url}index.js`);
      const timing = await page.evaluate(
        async ({ url, bytes, cpu, symbol, rounds }) => {
          const { load } = (await import(url)) as typeof Library;
          const start = performance.now();
          const program = await load({ bytes: Uint8Array.from(bytes) }, { cpu });
          const { result } = program.call(symbol, [rounds], { maxCycles: Number.MAX_SAFE_INTEGER });
          return { result, seconds: (performance.now() - start) / 1000 };
        },
        { ...job, url: `${app.url}index.js`, bytes: [...readFileSync(job.elf)] },
      );
      await page.close();
      return timing;
    },
  };
}
