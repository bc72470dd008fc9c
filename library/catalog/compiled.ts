// The objects that `npm run rebuild` makes of the C in native/c. They are bundled, and loaded on demand.

import type { Board } from '../../emulator/boards.ts';
import { bytesOfDataUrl } from '../data-url.ts';
import { avrFamilyOf, readObject, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';

const LOADERS = import.meta.glob<string>('../../wasm/prebuilt/c/**/*.o.gz', { query: '?inline', import: 'default' });

/** One of the targets in wasm/c.mk. avr6's return addresses take three bytes, which changes every stack frame. */
function targetOf(board: Board): string {
  if (board.cpu !== 'avr') return board.cpu;
  return avrFamilyOf(board) === 6 ? 'avr6' : 'avr5';
}

/** `path` is that of the source. */
export async function loadCompiled(path: string, board: Board): Promise<ObjectFile> {
  const load = LOADERS[path.replace(/^native\/c\/(.*)\.c$/, `../../wasm/prebuilt/c/${targetOf(board)}/$1.o.gz`)];
  if (!load) throw new TwiddleError('link', `${path} has not been compiled for the ${board.title}.`, { file: path });
  const packed = new Blob([bytesOfDataUrl(await load())]).stream();
  const bytes = await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return readObject(new Uint8Array(bytes), path);
}
