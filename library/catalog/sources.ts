// The kernels' sources, which are bundled with the library and loaded on demand.

const LOADERS = import.meta.glob<string>('../../native/**/*.{S,inc,c,h}', { query: '?raw', import: 'default' });

const INCLUDE = /^\s*[.#]include\s+"([^"]+)"/gm;

/** Texts by path. */
export type Sources = ReadonlyMap<string, string>;

/** Bundled files and all that they include. The assembler reads without waiting, so they are gathered first. */
export async function loadSources(paths: readonly string[]): Promise<Sources> {
  const sources = new Map<string, string>();
  const load = async (file: string): Promise<void> => {
    const text = await LOADERS[`../../${file}`]!();
    if (sources.has(file)) return;
    sources.set(file, text);
    const beside = (name: string): string => new URL(name, `file:///${file}`).pathname.slice(1);
    await Promise.all(Array.from(text.matchAll(INCLUDE), (match) => load(beside(match[1]!))));
  };
  await Promise.all(paths.map(load));
  return sources;
}
