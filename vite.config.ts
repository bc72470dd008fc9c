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
  build: {
    outDir: 'dist/library',
    ssr: true,
    rolldownOptions: {
      input: { index: 'library/index.ts', node: 'library/node/index.ts', cli: 'library/node/cli.ts' },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ mode }) => ({ assetsInclude: ['**/*.wasm'], ...(mode === 'library' ? library : app) }));
