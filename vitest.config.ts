import { configDefaults, defineConfig } from 'vitest/config';
import { assembledKernels } from './scripts/plugins/assembled/plugin.ts';

/** The suites beside `npm test`, by the word before `.test.ts` in their files' names. */
const SUITES = {
  oracles: 'oracle',
  vectors: 'vectors',
  checks: 'checks',
  wamr: 'wamr',
  package: 'package',
  browser: 'browser',
};
const filesOf = (word: string): string => `**/*.${word}.test.ts`;

export default defineConfig({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  plugins: [assembledKernels()],
  test: {
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    maxConcurrency: 2,
    // Only a test that hangs should meet these, however slow or busy the machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          exclude: [...configDefaults.exclude, ...Object.values(SUITES).map(filesOf), 'example/**'],
        },
      },
      ...Object.entries(SUITES).map(([name, word]) => ({
        extends: true as const,
        test: { name, include: [filesOf(word)] },
      })),
    ],
  },
});
