// Objects that our assembler has made when the package was built. scripts/assembled/ says which, and why.

import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import type { Board } from '../../emulator/boards.ts';
import { bytesOfDataUrl } from '../data-url.ts';
import type { ObjectFile, Section } from '../elf/index.ts';

type Packed = Omit<ObjectFile, 'sections'> & { sections: Omit<Section, 'bytes'>[]; lengths: number[] };

/** Arm boards differ only in what the linker does, but each AVR has its own instructions. */
export const keyOf = (path: string, { cpu, name }: Board): string => `${cpu === 'avr' ? name : cpu}/${path}`;

/** JSON, a zero byte, and then the sections' contents. */
export function pack({ sections, ...rest }: ObjectFile): Uint8Array {
  const packed: Packed = {
    ...rest,
    sections: sections.map((section) => ({ ...section, bytes: undefined })),
    lengths: sections.map(({ bytes }) => bytes.length),
  };
  const parts = [strToU8(`${JSON.stringify(packed)}\0`), ...sections.map(({ bytes }) => bytes)];
  return gzipSync(Uint8Array.from(parts.flatMap((part) => [...part])), { mtime: 0 });
}

function unpack(gzipped: Uint8Array): ObjectFile {
  const bytes = gunzipSync(gzipped);
  let end = bytes.indexOf(0);
  const { sections, lengths, ...rest } = JSON.parse(strFromU8(bytes.subarray(0, end++))) as Packed;
  return {
    ...rest,
    sections: sections.map((section, index) => ({ ...section, bytes: bytes.subarray(end, (end += lengths[index]!)) })),
  };
}

export async function loadPacked(path: string, board: Board): Promise<ObjectFile | undefined> {
  const { default: loaders } = await import('virtual:assembled');
  const script = await loaders[keyOf(path, board)]?.();
  return script && unpack(bytesOfDataUrl(script.default));
}
