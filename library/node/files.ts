// Users' files on disk.

import { channel } from 'node:diagnostics_channel';
import { closeSync, fstatSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { TwiddleError } from '../errors.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../loader/index.ts';
import { FILES_CHANNEL } from './files-channel.ts';

const CHUNK_BYTES = 65_536;
const SNIFFED_BYTES = 1024;
const PLAINER_REASONS: Readonly<Record<string, string>> = { EISDIR: 'it is a folder', EEXIST: 'a file has that name' };
const watchers = channel(FILES_CHANNEL);

function failure(verb: string, path: string, error: unknown): TwiddleError {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  const reason = PLAINER_REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
  return new TwiddleError('file', `Cannot ${verb} ${path}: ${reason}.`, { file: path });
}

/** A pipe or a device has no size to ask for, and may have no end. */
function readToEnd(file: number): Uint8Array {
  const { size } = fstatSync(file);
  const chunks: Uint8Array[] = [];
  for (let total = 0; Math.max(size, total) <= MAX_FILE_BYTES;) {
    const chunk = Buffer.allocUnsafeSlow(Math.max(size - total, CHUNK_BYTES));
    const count = readSync(file, chunk);
    if (count === 0) return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
    chunks.push(count === chunk.length ? chunk : new Uint8Array(chunk.subarray(0, count)));
    total += count;
  }
  throw new Error(`it ${TOO_LARGE}`);
}

export function readBytes(path: string): Uint8Array {
  watchers.publish(path);
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return readToEnd(file);
  } catch (error) {
    throw failure('read', path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure('make the folder', path, error);
  }
}

export function writeBytes(path: string, bytes: Uint8Array | string): void {
  try {
    writeFileSync(path, bytes);
  } catch (error) {
    throw failure('write', path, error);
  }
}

/**
 * Writes a command's output. A slip in naming it must cost no work, so it replaces only an empty file or one of its own
 * kind, whose first bytes match `start`.
 */
export function writeOutput(path: string, bytes: Uint8Array | string, kind: string, start: RegExp): void {
  const old = isFile(path) ? Buffer.from(readBytes(path).subarray(0, SNIFFED_BYTES)).toString('latin1') : '';
  if (old !== '' && !start.test(old)) {
    const message = `${path} exists and is not ${kind}, so it will not be overwritten. Name another file.`;
    throw new TwiddleError('file', message, { file: path });
  }
  writeBytes(path, bytes);
}

export function readText(path: string): string {
  const bytes = readBytes(path);
  if (!bytes.subarray(0, SNIFFED_BYTES).includes(0)) return new TextDecoder().decode(bytes);
  const hasMark = bytes[0]! >= 0xfe && bytes[1]! >= 0xfe;
  const cause = hasMark ? 'is text in UTF-16. Save it as UTF-8' : 'is not text in UTF-8';
  throw new TwiddleError('file', `${path} ${cause}.`, { file: path });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** An include is looked for in several places, so its absence from one is no error. */
export function readInclude(path: string): string | undefined {
  watchers.publish(path);
  return isFile(path) ? readText(path) : undefined;
}

export function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TwiddleError('input', `${path} is not JSON: ${(error as Error).message}.`, { file: path });
  }
}
