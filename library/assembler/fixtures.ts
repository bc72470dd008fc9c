// What the tests of this folder share.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Board } from '../../emulator/boards.ts';
import { boardNamed } from '../elf/fixtures.ts';
import { link, readElf, type ElfFile, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { assemble, type AssembleOptions } from './index.ts';
import { inMemoryOrder } from './instructions/match.ts';

export const M3 = boardNamed('stm32f207');
export const M4 = boardNamed('stm32f407');
export const M0_PLUS = boardNamed('rp2040');
export const ATMEGA = boardNamed('atmega2560');

/** The text of `main.S`, or several files by path. */
export type Sources = string | Readonly<Record<string, string>>;

/** The path of the first, and a way to read them all. */
export function opened(sources: Sources): { path: string; read: AssembleOptions['read'] } {
  const files = new Map(Object.entries(typeof sources === 'string' ? { 'main.S': sources } : sources));
  return { path: [...files.keys()][0]!, read: (path) => files.get(path) };
}

export function objectOf(sources: Sources, board: Board = M3, options: Partial<AssembleOptions> = {}): ObjectFile {
  const { path, read } = opened(sources);
  return assemble(path, { board, read, ...options });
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

export function bytesOfWord(word: number, byteCount: number): number[] {
  return Array.from({ length: byteCount }, (_, index) => (inMemoryOrder(word, byteCount) >> (8 * index)) & 0xff);
}

export class Dice {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
  }

  between(low: number, high: number): number {
    return uniformInt(this.#generator, low, high);
  }

  readonly word = (): number => this.between(0, 0xffffffff);

  oneIn(count: number): boolean {
    return this.between(1, count) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  /** A number at or beside one of the limits that fields have. */
  nearLimit(mostBits: number): number {
    const limit = 2 ** this.between(0, mostBits);
    const magnitude = this.pick([
      0,
      limit,
      limit - 1,
      limit - 2,
      limit - 4,
      this.between(0, limit),
      4 * this.between(0, 40),
    ]);
    return this.oneIn(5) ? 0 - magnitude : magnitude;
  }
}
