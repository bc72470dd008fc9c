// Builds the app's workers together with its page. Vite would bundle each apart, with a copy of the library and of every
// kernel's source.

import type { Plugin } from 'vite';

const WORKER_URL = /(?<=new Worker\()new URL\('(.+?)', import\.meta\.url\)/;
const PRELOAD = 'export const __vitePreload =';

export const sharedChunks = (): Plugin => ({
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
});
