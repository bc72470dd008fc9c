// What the tests of this folder share.

import type { Board } from '../../emulator/boards.ts';
import { boardNamed } from '../elf/fixtures.ts';
import { link, readElf, type ElfFile, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { assemble } from './index.ts';

export const M3 = boardNamed('stm32f207');
export const ATMEGA = boardNamed('atmega2560');

/** The text of `main.S`, or several files by path. */
export type Sources = string | Readonly<Record<string, string>>;

export function objectOf(sources: Sources, board: Board = M3): ObjectFile {
  const files = new Map(Object.entries(typeof sources === 'string' ? { 'main.S': sources } : sources));
  return assemble([...files.keys()][0]!, { board, read: (path) => files.get(path) });
}

export function programOf(sources: Sources, board: Board = M3): ElfFile {
  return readElf(link([objectOf(sources, board)], { board }), 'main.elf');
}

/** The bytes of .text, before linking. */
export function codeOf(sources: Sources, board: Board = M3): Uint8Array {
  return objectOf(sources, board).sections[0]!.bytes;
}

/** As the manuals and objdump show instructions: `f3c3 120b`. */
export function halfwordsOf(code: Uint8Array): string {
  const digits = Array.from(code, (byte) => byte.toString(16).padStart(2, '0'));
  return digits.flatMap((low, index) => (index % 2 === 0 ? [(digits[index + 1] ?? '') + low] : [])).join(' ');
}

/** `file:line:column: message`, or undefined if the sources assemble. Any other exception is let through. */
export function errorOf(sources: Sources, board: Board = M3): string | undefined {
  try {
    objectOf(sources, board);
    return undefined;
  } catch (error) {
    if (!(error instanceof TwiddleError) || error.kind !== 'assembly') throw error;
    const { file, line, column } = error.location;
    return `${file}:${line}:${column}: ${error.message}`;
  }
}
