// The objects that `npm run rebuild` makes of the C in native/c. They are bundled, and loaded on demand.

import type { Board } from '../../emulator/boards.ts';
import { bytesOfDataUrl } from '../data-url.ts';
import { readObject, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';

const LOADERS = import.meta.glob<string>('../../wasm/prebuilt/c/**/*.o.gz', { query: '?inline', import: 'default' });

/** Beyond this, the AVR's return addresses take three bytes, which changes every stack frame. */
const LARGEST_AVR5_FLASH = 128 * 1024;

/** One of the targets in wasm/c.mk. */
function targetOf({ cpu, flash }: Board): string {
  if (cpu !== 'avr') return cpu;
  return flash.bytes > LARGEST_AVR5_FLASH ? 'avr6' : 'avr5';
}

/** `path` is that of the source. */
export async function loadCompiled(path: string, board: Board): Promise<ObjectFile> {
  const load = LOADERS[path.replace(/^native\/c\/(.*)\.c$/, `../../wasm/prebuilt/c/${targetOf(board)}/$1.o.gz`)];
  if (!load) throw new TwiddleError('link', `${path} has not been compiled for the ${board.title}.`, { file: path });
  const packed = new Blob([bytesOfDataUrl(await load())]).stream();
  const bytes = await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return readObject(new Uint8Array(bytes), path);
}
