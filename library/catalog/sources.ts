// The kernels' sources, which are bundled with the library and loaded on demand.

import { checkMadeBy, checkOptions, checkText, expectThat } from '../misuse.ts';
import type { Entry } from './entries.ts';

const LOADERS = import.meta.glob<string>('../../native/**/*.{S,inc,c,h,v}', { query: '?raw', import: 'default' });

export const VERILOG_PATHS: readonly string[] = Object.keys(LOADERS).flatMap((path) =>
  path.endsWith('.v') ? path.slice('../../'.length) : [],
);

/** C may also name a header in a macro, for another file to include. */
const INCLUDE = /^\s*(?:[.#]include|#define \w+(?= "[^"]+\.h"))\s+"([^"]+)"/gm;

/** Texts by path. */
export type Sources = ReadonlyMap<string, string>;

/** Texts by path, which take the place of bundled sources or stand beside them. */
export type Edits = Readonly<Record<string, string>>;

/** The files that an entry links, its own first. */
export function sourcePathsOf(entry: Entry): string[] {
  checkMadeBy('The entry', entry, 'variant', 'findEntry');
  return [entry.source, ...(entry.variant.links ?? []).map((path) => `native/${path}`)];
}

/** Bundled files and all that they include. The assembler reads without waiting, so they are gathered first. */
export async function loadSources(paths: readonly string[], edits: Edits = {}): Promise<Sources> {
  expectThat(Array.isArray(paths), 'The paths', 'in an array', paths);
  checkOptions({ edits });
  const sources = new Map<string, string>();
  const load = async (file: string): Promise<void> => {
    const text = Object.hasOwn(edits, file) ? edits[file] : await LOADERS[`../../${file}`]?.();
    // The assembler reports a missing include, with its line.
    if (text === undefined || sources.has(file)) return;
    sources.set(file, text);
    const beside = (name: string): string =>
      decodeURIComponent(
        new URL(name.replace(/[%#?:]|^\/+/g, encodeURIComponent), `file:///${encodeURI(file)}`).pathname.slice(1),
      );
    await Promise.all(Array.from(text.matchAll(INCLUDE), (match) => load(beside(match[1]!))));
  };
  await Promise.all(paths.map((path) => load(checkText('A path', path))));
  return sources;
}
