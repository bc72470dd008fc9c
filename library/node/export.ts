// Writes an exported entry to disk.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { EXPORTED_ELF, exportKernel, Kernel, type ExportedCall, type KernelOptions } from '../catalog/index.ts';
import { TwiddleError } from '../errors.ts';
import { checkOptions, checkText } from '../misuse.ts';
import { makeFolder, readBytes, readJson, writeBytes } from './files.ts';

export interface ExportResult extends ExportedCall {
  /** The absolute path of the linked program. */
  readonly elf: string;
}

/** The hashes of the files that exports have written, by which a later one tells them from the user's. */
interface Manifest {
  readonly version: 1;
  readonly files: Readonly<Record<string, string>>;
}

const MANIFEST = '.twiddle-export.json';

const hashOf = (contents: string | Uint8Array): string => createHash('sha256').update(contents).digest('hex');

function writtenEarlier(folder: string): Manifest['files'] {
  const path = join(folder, MANIFEST);
  const manifest = existsSync(path) ? (readJson(path) as Partial<Manifest> | null) : null;
  return manifest?.version === 1 ? { ...manifest.files } : {};
}

/** Writes nothing if that would overwrite a file of the user's, or one that they have edited. */
export function writeFolder(folder: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  const earlier = writtenEarlier(folder);
  const hashes = Object.fromEntries([...files].map(([name, contents]) => [name, hashOf(contents)]));
  for (const name of files.keys()) {
    const path = join(folder, name);
    if (!existsSync(path) || [hashes[name], earlier[name]].includes(hashOf(readBytes(path)))) continue;
    const message = `${path} is yours or has been edited, so it will not be overwritten. Move it, or choose another folder.`;
    throw new TwiddleError('file', message, { file: path });
  }
  const manifest: Manifest = { version: 1, files: { ...earlier, ...hashes } };
  for (const [name, contents] of [...files, [MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`] as const]) {
    makeFolder(dirname(join(folder, name)));
    writeBytes(join(folder, name), contents);
  }
}

/** Writes a catalog entry's sources, a C header, a Makefile and the linked `kernel.elf` into `folder`. */
export async function exportTo(
  folder: string,
  id: string,
  options: Pick<KernelOptions, 'cpu' | 'board'> = {},
): Promise<ExportResult> {
  const { cpu, board } = checkOptions(options);
  if (checkText('The folder', folder) === '') throw new TwiddleError('usage', "The folder's name must not be empty.");
  const { files, call } = exportKernel(await Kernel.load(id, { cpu, board }));
  writeFolder(folder, files);
  return { elf: resolve(folder, EXPORTED_ELF), ...call };
}
