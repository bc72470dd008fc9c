// Objects that our assembler has made when the package was built. scripts/plugins/assembled/ says which, and why.

import { gzipSync, strToU8 } from 'fflate';
import { gunzipDataUrl } from '../data-url.ts';
import type { ObjectFile, Section } from '../elf/index.ts';

type Packed = Omit<ObjectFile, 'sections'> & { sections: Omit<Section, 'bytes'>[]; lengths: number[] };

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

function unpack(bytes: Uint8Array): ObjectFile {
  let end = bytes.indexOf(0);
  const { sections, lengths, ...rest } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end++))) as Packed;
  return {
    ...rest,
    sections: sections.map((section, index) => ({ ...section, bytes: bytes.subarray(end, (end += lengths[index]!)) })),
  };
}

export async function loadPacked(key: string): Promise<ObjectFile | undefined> {
  const { default: loaders } = await import('virtual:assembled');
  const script = await loaders[key]?.();
  return script && unpack(await gunzipDataUrl(script.default));
}
