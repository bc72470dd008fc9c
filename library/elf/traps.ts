// Undefined symbols that fault only when they are reached. Each gets addresses where nothing is mapped, so the code
// around it is what it would be with a definition. An absolute symbol records them, so that a fault can be named.

import type { Board } from '../../emulator/boards.ts';
import { alignUp } from './format.ts';
import type { ElfFile } from './read-elf.ts';
import { applyRelocation, findRelocationType, type Fixup } from './relocations/index.ts';
import type { ExecutableSymbol } from './write.ts';

/** Addresses that stand for an undefined symbol. On the AVR they do so in both flash and data. */
export interface Trap {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}

export interface UndefinedUse {
  readonly name: string;
  /** Of the relocation. */
  readonly type: string;
}

export const TRAP_PREFIX = '$undefined.';
const CODE_TRAP_BYTES = 4;
/** The half of a Cortex-M's region for external devices that is furthest from any memory. */
const ARM_DATA_TRAPS = { start: 0xc0000000, end: 0xe0000000 };
const AVR_POINTER_LIMIT = 0x10000;
const FEWEST_DATA_TRAP_BYTES = 64;
/** For an `rcall` or `rjmp` that cannot reach the end of the program. */
const AVR_BREAK = [0x98, 0x95];

export function readTraps(elf: ElfFile): Trap[] {
  const marks = elf.symbols.filter(({ name }) => name.startsWith(TRAP_PREFIX));
  return marks.map(({ name, address, size }) => ({ name: name.slice(TRAP_PREFIX.length), address, size }));
}

/** The names that the program uses but does not define. */
export const undefinedIn = (elf: ElfFile): string[] => [...new Set(readTraps(elf).map(({ name }) => name))];

/** Only what points at instructions has to be even. */
const isForCode = (type: string): boolean => findRelocationType(type)?.multipleOf === 2;
/** Such as the mark that ties an unwinding table to its routine. */
const patchesNothing = (type: string): boolean => findRelocationType(type)?.field.byteCount === 0;

export class TrapSetter {
  readonly symbols: ExecutableSymbol[] = [];
  readonly #code = new Map<string, number>();
  readonly #data = new Map<string, number>();

  /** Branches are short, so their traps follow the program. Data is indexed, so its traps are as wide as can be. */
  constructor(board: Board, flashEnd: number, uses: readonly UndefinedUse[]) {
    const real = uses.filter(({ type }) => !patchesNothing(type));
    const namesFor = (isCode: boolean): Set<string> =>
      new Set(real.filter(({ type }) => isForCode(type) === isCode).map(({ name }) => name));
    let next = alignUp(flashEnd, CODE_TRAP_BYTES);
    for (const name of namesFor(true)) {
      this.#code.set(name, next);
      next = this.#record(name, next, CODE_TRAP_BYTES);
    }

    const aboveBoth = alignUp(Math.max(next, board.ram.address + board.ram.bytes), FEWEST_DATA_TRAP_BYTES);
    const { start, end } = board.cpu === 'avr' ? { start: aboveBoth, end: AVR_POINTER_LIMIT } : ARM_DATA_TRAPS;
    const names = namesFor(false);
    const size = Math.floor((end - start) / names.size / FEWEST_DATA_TRAP_BYTES) * FEWEST_DATA_TRAP_BYTES;
    if (size <= 0) return;
    next = start;
    for (const name of names) {
      // Compilers also point a little before an array.
      this.#data.set(name, next + size / 8);
      next = this.#record(name, next, size);
    }
  }

  /** Points one use of `name` at its trap. Returns whether that could be done. */
  set(name: string, bytes: Uint8Array, fixup: Omit<Fixup, 'target'>): boolean {
    if (patchesNothing(fixup.type)) return true;
    const address = (isForCode(fixup.type) ? this.#code : this.#data).get(name);
    if (address === undefined) return false;
    if (!applyRelocation(bytes, { ...fixup, target: { name, address } })) return true;
    if (fixup.type !== 'R_AVR_13_PCREL') return false;
    bytes.set(AVR_BREAK, fixup.offset);
    this.#record(name, fixup.address, AVR_BREAK.length);
    return true;
  }

  /** Returns the address after the trap. */
  #record(name: string, value: number, size: number): number {
    this.symbols.push({ name: TRAP_PREFIX + name, binding: 'local', type: 'none', section: undefined, value, size });
    return value + size;
  }
}
