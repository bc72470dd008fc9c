import { configDefaults, defineConfig } from 'vitest/config';

const ORACLE_TESTS = '**/*.oracle.test.ts';
const BROWSER_TESTS = '**/*.browser.test.ts';

export default defineConfig({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  test: {
    testTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', exclude: [...configDefaults.exclude, ORACLE_TESTS, BROWSER_TESTS] },
      },
      { extends: true, test: { name: 'oracles', include: [ORACLE_TESTS], testTimeout: 600_000 } },
      { extends: true, test: { name: 'browser', include: [BROWSER_TESTS], hookTimeout: 60_000 } },
    ],
  },
});
