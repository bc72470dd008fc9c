// Users' files on disk.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Board } from '../../emulator/boards.ts';
import { assemble } from '../assembler/index.ts';
import { readObject, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';

const MAX_FILE_BYTES = 64 * 2 ** 20;

function failure(verb: string, path: string, error: unknown): TwiddleError {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
  return new TwiddleError('file', `Cannot ${verb} ${path}: ${reason}.`, { file: path });
}

export function readBytes(path: string): Uint8Array {
  try {
    if (statSync(path).size > MAX_FILE_BYTES) throw new Error('it is larger than the limit of 64 MiB');
    return readFileSync(path);
  } catch (error) {
    throw failure('read', path, error);
  }
}

export function writeBytes(path: string, bytes: Uint8Array): void {
  try {
    writeFileSync(path, bytes);
  } catch (error) {
    throw failure('write', path, error);
  }
}

const readText = (path: string): string => new TextDecoder().decode(readBytes(path));

export function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TwiddleError('input', `${path} is not JSON in UTF-8: ${(error as Error).message}.`, { file: path });
  }
}

/** Assembles a source file, or reads an object file that another assembler or compiler has made. */
export function loadObject(path: string, board: Board, includePaths: readonly string[] = []): ObjectFile {
  if (extname(path).toLowerCase() === '.o') return readObject(readBytes(path), path);
  const withSlashes = (name: string): string => name.replaceAll(sep, '/');
  const main = withSlashes(path);
  // An include is looked for in several places, so its absence from one is no error.
  const read = (name: string): string | undefined =>
    name === main || statSync(name, { throwIfNoEntry: false })?.isFile() ? readText(name) : undefined;
  return assemble(main, { board, read, includePaths: [...includePaths.map(withSlashes), '.'] });
}
