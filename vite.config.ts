import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';

const app: UserConfig = {
  root: 'web',
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: '../dist/app', emptyOutDir: true },
};

const library: UserConfig = {
  // Finding these packages' many small files takes longer than running them. Commander stays outside, because bundling
  // CommonJS would put an import of node:module into a chunk that browsers load.
  ssr: { noExternal: ['pure-rand', '@noble/hashes'] },
  build: {
    outDir: 'dist/library',
    ssr: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { index: 'library/index.ts', node: 'library/node/index.ts', cli: 'library/node/cli.ts' },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ mode }) => ({
  assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  ...(mode === 'library' ? library : app),
}));
