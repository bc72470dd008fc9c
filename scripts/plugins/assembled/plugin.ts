// Assembles the schemes' kernels when the package is built. A scheme links some 50,000 expanded lines, and assembling
// them on every start would take longer than all the rest of a run.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport, type Plugin } from 'vite';
import type * as Objects from './objects.ts';

const ROOT = join(import.meta.dirname, '../../..');
const INDEX = 'virtual:assembled';
const RESOLVED = '\0';

interface Assembler {
  readonly module: typeof Objects;
  /** The app and the library are built one after the other, and share what is assembled through this. */
  readonly folder: string;
}

async function loadAssembler(): Promise<Assembler> {
  const { module, dependencies } = await runnerImport<typeof Objects>(join(import.meta.dirname, 'objects.ts'), {
    root: ROOT,
    assetsInclude: ['**/*.wasm', '**/*.o.gz'],
  });
  const native = readdirSync(join(ROOT, 'native'), { recursive: true, encoding: 'utf8' });
  const sources = native.filter((name) => /\.(S|inc)$/.test(name)).map((name) => join(ROOT, 'native', name));
  const hash = createHash('sha256');
  for (const path of [...dependencies, ...sources].sort()) hash.update(readFileSync(path));
  return { module, folder: join(ROOT, 'build/assembled', hash.digest('hex').slice(0, 16)) };
}

function packedObject({ module, folder }: Assembler, key: string): Buffer {
  const path = join(folder, key.replaceAll('/', '-'));
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    // Another build may be reading it.
    writeFileSync(
      `${path}.${process.pid}`,
      module.assembleAndPack(key, (name) => readFileSync(join(ROOT, name), 'utf8')),
    );
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

let loaded: Promise<Assembler> | undefined;

export function assembledKernels(): Plugin {
  return {
    name: 'assembled-kernels',
    resolveId: (id) => (id.startsWith(INDEX) ? RESOLVED + id : undefined),
    async load(id) {
      if (!id.startsWith(RESOLVED + INDEX)) return undefined;
      const assembler = await (loaded ??= loadAssembler());
      const key = id.slice(`${RESOLVED}${INDEX}/`.length).replace(/\.js$/, '');
      if (key !== '') return `export default 'data:;base64,${packedObject(assembler, key).toString('base64')}';`;
      const loaders = assembler.module.KEYS.map((each) => `'${each}': () => import('${INDEX}/${each}.js')`);
      return `export default { ${loaders.join(',\n')} };`;
    },
    hotUpdate({ file }) {
      if (!/\.(S|inc)$/.test(file)) return;
      loaded = undefined;
      this.environment.moduleGraph.invalidateAll();
    },
  };
}
