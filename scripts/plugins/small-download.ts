// What the app's build does to keep its download small.

import subsetFont from 'subset-font';
import type { Plugin } from 'vite';

const WORKER_URL = /(?<=new Worker\()new URL\('(.+?)', import\.meta\.url\)/;
const PRELOAD = 'export const __vitePreload =';

/** Builds the workers with the page. Vite would bundle each apart, with a copy of the library of its own. */
const sharedChunks: Plugin = {
  name: 'shared-chunks',
  apply: 'build',
  enforce: 'pre',
  transform: {
    filter: { code: ['new Worker(', PRELOAD] },
    async handler(code, id) {
      // Vite wraps each dynamic import in this, which adds links to the document. A worker has none.
      if (code.includes(PRELOAD))
        return code.replace(PRELOAD, `$& typeof document === 'undefined' ? (load) => load() :`);
      const path = WORKER_URL.exec(code)?.[1];
      if (!path) return undefined;
      const chunk = this.emitFile({ type: 'chunk', id: (await this.resolve(path, id))!.id });
      return code.replace(WORKER_URL, `import.meta.ROLLUP_FILE_URL_${chunk}`);
    },
  },
};

/** The library carries its WebAssembly as base64, which is a third larger after gzip. The app fetches the files. */
const wasmFiles: Plugin = {
  name: 'wasm-files',
  enforce: 'pre',
  resolveId: {
    filter: { id: /\.wasm\?inline$/ },
    handler(id, importer) {
      return this.resolve(id.replace(/inline$/, 'url'), importer);
    },
  },
};

/** Half of the font is weights and alternative glyphs that the styles never ask for. */
const FONT_IN_USE = {
  targetFormat: 'woff2',
  variationAxes: { wght: { min: 400, max: 750 } },
  keepFeatures: ['kern', 'tnum'],
} as const;
/** The font's file has only Latin letters and some signs, and all are kept. */
const CHARACTERS = String.fromCharCode(...Array(0x2300).keys());

const leanFont: Plugin = {
  name: 'lean-font',
  async generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'asset' || !file.fileName.includes('inter-latin')) continue;
      file.source = await subsetFont(Buffer.from(file.source), CHARACTERS, FONT_IN_USE);
    }
  },
};

export const smallDownload: Plugin[] = [sharedChunks, wasmFiles, leanFont];
