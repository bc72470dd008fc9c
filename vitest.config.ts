import { configDefaults, defineConfig } from 'vitest/config';

const ORACLE_TESTS = '**/*.oracle.test.ts';
const VECTOR_TESTS = '**/*.vectors.test.ts';
const BROWSER_TESTS = '**/*.browser.test.ts';

export default defineConfig({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  test: {
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', exclude: [...configDefaults.exclude, ORACLE_TESTS, VECTOR_TESTS, BROWSER_TESTS] },
      },
      { extends: true, test: { name: 'oracles', include: [ORACLE_TESTS], testTimeout: 600_000 } },
      { extends: true, test: { name: 'vectors', include: [VECTOR_TESTS], testTimeout: 3_600_000 } },
      { extends: true, test: { name: 'browser', include: [BROWSER_TESTS] } },
    ],
  },
});
