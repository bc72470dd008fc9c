// `twiddle-lab/vitest/plugin`. Sources are read from disk, not imported, so Vitest cannot see by itself who uses them.

import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vitest/config';
import type { TestModule, Vitest } from 'vitest/node';

declare module 'vitest' {
  interface TaskMeta {
    /** The files that a test file has read or looked for, by absolute path. */
    twiddleFiles?: Record<string, true>;
  }
}

/** What the build makes of setup.ts. */
const SETUP_FILE = fileURLToPath(new URL('vitest-setup.js', import.meta.url));

function rerunReaders(vitest: Vitest): void {
  // Never forgotten, because a run of some of a file's tests reads only some of its sources.
  const readers = new Map<string, Set<string>>();
  const onTestModuleEnd = (module: TestModule): void => {
    for (const path of Object.keys(module.meta().twiddleFiles ?? {})) {
      // Vite watches only the project's own folder.
      if (!readers.has(path)) vitest.vite.watcher.add(path);
      readers.set(path, (readers.get(path) ?? new Set<string>()).add(module.moduleId));
    }
  };
  const testsToRun = (path: string): string[] | undefined => {
    const tests = readers.get(resolve(path));
    return tests && [...tests].filter((test) => vitest.state.filesMap.has(test));
  };
  vitest.config.reporters.push({ onTestModuleEnd });
  (vitest.config.watchTriggerPatterns ??= []).push({ pattern: /^/, testsToRun });
}

/** Adds the matchers to every test file. In watch mode, a change to a file reruns the tests that loaded or included it. */
export function twiddleLab(): Plugin {
  return {
    name: 'twiddle-lab',
    config: () => ({ test: { setupFiles: [SETUP_FILE] } }),
    configureVitest({ vitest }) {
      if (vitest.config.watch) rerunReaders(vitest);
    },
  };
}
