import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { assembledKernels } from './scripts/plugins/assembled/plugin.ts';
import { lessonOutlines } from './scripts/plugins/lessons.ts';
import { offline } from './scripts/plugins/offline.ts';
import { prose } from './scripts/plugins/prose.ts';
import { smallDownload } from './scripts/plugins/small-download.ts';

/** The licences of what the app bundles beside its scripts. */
const NOTICES = {
  'compiled-c.md': 'NOTICES.md',
  'katex.txt': 'node_modules/katex/LICENSE',
  'inter.txt': 'node_modules/@fontsource-variable/inter/LICENSE',
};

const notices: Plugin = {
  name: 'notices',
  generateBundle() {
    for (const [name, path] of Object.entries(NOTICES)) {
      this.emitFile({ type: 'asset', fileName: `licenses/${name}`, source: readFileSync(path) });
    }
  },
};

/** Assembling is meant to take most of a first build. */
const CHECKS = { pluginTimings: false };

/** @noble/post-quantum pins another patch release of it. */
const dedupe = ['@noble/hashes'];

const app: UserConfig = {
  root: 'web',
  base: './',
  resolve: { dedupe },
  plugins: [prose(), lessonOutlines(), react(), notices, assembledKernels(), smallDownload, offline()],
  build: {
    outDir: '../dist/app',
    emptyOutDir: true,
    license: { fileName: 'licenses/packages.md' },
    rolldownOptions: { checks: CHECKS },
  },
};

const library: UserConfig = {
  plugins: [assembledKernels()],
  // Its build for Node starts by importing worker threads, which browsers lack.
  resolve: { alias: { fflate: 'fflate/browser' }, dedupe },
  // Finding these packages' many small files takes longer than running them. Commander stays outside, because bundling
  // CommonJS would put an import of node:module into a chunk that browsers load.
  ssr: { noExternal: ['fflate', 'pure-rand', 'zod', /^@noble\//] },
  build: {
    outDir: 'dist/library',
    ssr: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      checks: CHECKS,
      input: {
        index: 'library/index.ts',
        node: 'library/node/index.ts',
        cli: 'library/node/cli.ts',
        'tables-worker': 'library/node/tables-worker.ts',
        vitest: 'library/node/vitest/index.ts',
        'vitest-plugin': 'library/node/vitest/plugin.ts',
        'vitest-setup': 'library/node/vitest/setup.ts',
      },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ mode }) => ({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  ...(mode === 'library' ? library : app),
}));
