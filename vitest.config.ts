import { configDefaults, defineConfig } from 'vitest/config';
import { assembledKernels } from './scripts/assembled/plugin.ts';

const ORACLE_TESTS = '**/*.oracle.test.ts';
const VECTOR_TESTS = '**/*.vectors.test.ts';
const CHECK_TESTS = '**/*.checks.test.ts';
const WAMR_TESTS = '**/*.wamr.test.ts';
const CONFIRM_TESTS = '**/*.confirm.test.ts';
const PACKAGE_TESTS = '**/*.package.test.ts';
const BROWSER_TESTS = '**/*.browser.test.ts';

export default defineConfig({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  plugins: [assembledKernels()],
  test: {
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    maxConcurrency: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          exclude: [
            ...configDefaults.exclude,
            ORACLE_TESTS,
            VECTOR_TESTS,
            CHECK_TESTS,
            WAMR_TESTS,
            CONFIRM_TESTS,
            PACKAGE_TESTS,
            BROWSER_TESTS,
            'example/**',
          ],
        },
      },
      { extends: true, test: { name: 'oracles', include: [ORACLE_TESTS], testTimeout: 600_000 } },
      { extends: true, test: { name: 'vectors', include: [VECTOR_TESTS], testTimeout: 3_600_000 } },
      { extends: true, test: { name: 'checks', include: [CHECK_TESTS], testTimeout: 600_000 } },
      { extends: true, test: { name: 'confirm', include: [CONFIRM_TESTS], testTimeout: 3_600_000 } },
      { extends: true, test: { name: 'wamr', include: [WAMR_TESTS], testTimeout: 600_000 } },
      {
        extends: true,
        test: { name: 'package', include: [PACKAGE_TESTS], testTimeout: 600_000, hookTimeout: 600_000 },
      },
      { extends: true, test: { name: 'browser', include: [BROWSER_TESTS] } },
    ],
  },
});
