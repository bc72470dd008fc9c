// The objects that `npm run rebuild` makes of the C in native/. They are bundled, and loaded on demand.

import type { Board } from '../../emulator/boards.ts';
import { gunzipDataUrl } from '../data-url.ts';
import { readObject, type ObjectFile } from '../elf/index.ts';
import { findBuild, type Defines } from './builds.ts';

const LOADERS = import.meta.glob<string>('../../wasm/prebuilt/c/**/*.o.gz', { query: '?inline', import: 'default' });

/** `path` is that of the source. */
export async function loadCompiled(path: string, board: Board, defines?: Defines): Promise<ObjectFile> {
  const url = await LOADERS[`../../wasm/prebuilt/c/${findBuild(path, board, defines).name}.o.gz`]!();
  return readObject(await gunzipDataUrl(url), path);
}
