// Loading by path.

import { lstatSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Board } from '../../emulator/boards.ts';
import type { ObjectFile } from '../elf/index.ts';
import { load as loadFiles, toObject, type InputFile, type LoadOptions, type SourceOptions } from '../loader/index.ts';
import type { Program } from '../machine/index.ts';
import { checkOptions, expectThat } from '../misuse.ts';
import { readBytes, readInclude } from './files.ts';

type FileOrPath = InputFile | string | URL;

export interface PathLoadOptions extends Omit<LoadOptions, 'link'> {
  /** More sources and object files to link with the first. */
  readonly link?: readonly FileOrPath[];
}

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** Reads a file that is given by its path, and leaves any other as it is. */
export function opened<File>(file: File | string | URL): File | InputFile {
  if (file instanceof URL)
    expectThat(file.protocol === 'file:' && !file.host, 'A URL', 'that of a local file', file.href);
  const path = file instanceof URL ? fileURLToPath(file) : file;
  return typeof path === 'string' ? { name: withSlashes(path), bytes: readBytes(path) } : path;
}

function followLink(folder: string): string | undefined {
  try {
    return lstatSync(folder).isSymbolicLink() ? withSlashes(realpathSync(folder)) : undefined;
  } catch {
    return undefined;
  }
}

export function fromDisk(options: SourceOptions): SourceOptions {
  const { read, includePaths = [] } = checkOptions(options);
  return { ...(!read && { read: readInclude, followLink }), includePaths: [...includePaths.map(withSlashes), '.'] };
}

/** Loads a linked ELF file as it is. Sources and object files are assembled and linked for the board first. */
export async function load(file: FileOrPath, options: PathLoadOptions = {}): Promise<Program> {
  return loadFiles(opened(file), { ...options, ...fromDisk(options), link: options.link?.map(opened) });
}

/** Assembles a source file, or reads an object file that another assembler or compiler has made. */
export function loadObject(file: FileOrPath, board: Board, options: SourceOptions = {}): ObjectFile {
  return toObject(opened(file), board, { ...options, ...fromDisk(options) });
}
