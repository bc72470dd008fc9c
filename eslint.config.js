import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of library/. Each imports only from those before it. */
const LAYERS = [
  'elf',
  'assembler',
  'machine',
  'loader',
  'trace',
  'reference',
  'hardware',
  'catalog',
  'checks',
  'papers',
  'course',
  'node',
];
const TESTS = ['**/*.test.{ts,tsx}'];
const NODE_MODULES = { regex: '^node:', message: 'Only library/node may use Node.' };

const restrictImports = (files, patterns) => ({
  files: [files],
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const libraryLayers = LAYERS.slice(0, -1).map((layer, index) =>
  restrictImports(`library/${layer}/**`, [
    NODE_MODULES,
    {
      regex: `^(\\.\\./)+((${LAYERS.slice(index + 1).join('|')}|web|scripts)/|index\\.ts)`,
      message: `library/${layer} may import only from the folders before it: ${LAYERS.join(', ')}.`,
    },
  ]),
);

export default defineConfig(
  { ignores: ['dist', 'build', 'example'] },
  js.configs.recommended,
  typescript.configs.strict,
  typescript.configs.stylistic,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  // Indexing is checked by the compiler; `!` marks the places where a bound is already known.
  { rules: { '@typescript-eslint/no-non-null-assertion': 'off', eqeqeq: 'error' } },
  { files: ['web/**'], extends: [reactHooks.configs.flat.recommended] },
  libraryLayers,
  restrictImports('emulator/**', [NODE_MODULES, { regex: '/library/', message: 'The tables depend on nothing.' }]),
  restrictImports('web/**', [
    NODE_MODULES,
    { regex: '/(library/(?!index\\.ts$)|emulator/)', message: 'The app uses only library/index.ts.' },
  ]),
);
