// Where a program's functions start, and what they are called.

import type { ElfFile, ElfSymbol } from '../../elf/index.ts';
import { hex } from '../../hex.ts';
import type { Program } from '../../machine/index.ts';
import { countUpTo } from '../model.ts';

/** Of several names for one address, the one that a programmer most likely wrote. */
const rank = ({ type, binding, size }: ElfSymbol): number =>
  4 * Number(type === 'function') + 2 * Number(binding === 'global') + Number(size > 0);

/** Those with a dollar only mark what kind of bytes follow. */
function labelsOf({ symbols, sections }: ElfFile): ElfSymbol[] {
  const isCode = ({ section, type, name }: ElfSymbol): boolean =>
    section !== 'absolute' && sections[section]!.flags.executable && type !== 'object' && /^[^$]/.test(name);
  return symbols.filter(isCode).sort((a, b) => a.address - b.address || rank(b) - rank(a));
}

export class Functions {
  readonly #program: Program;
  readonly #names = new Map<number, string>();
  /** Whether the extent of the function at each address is known. */
  readonly #starts = new Map<number, boolean>();
  #sorted?: readonly number[];

  constructor(program: Program) {
    this.#program = program;
    const { sections } = program.elf;
    for (const { address, size, flags } of sections) {
      if (flags.executable && flags.allocated && size > 0) this.#starts.set(address, false);
    }
    let end = 0;
    for (const { name, address, size, type, binding } of labelsOf(program.elf)) {
      if (!this.#names.has(address)) this.#names.set(address, name);
      // A plain local label is more often a loop than a function, so it counts only once it has been called.
      if (type !== 'function' && (binding === 'local' || address < end)) continue;
      this.#starts.set(address, size > 0 || address < end);
      end = Math.max(end, address + size);
      if (size > 0 && !this.#starts.has(end)) this.#starts.set(end, false);
    }
  }

  /** In the format of wasm/abi/twiddle.h. */
  get starts(): readonly number[] {
    const isEven = ([address]: [number, boolean]): boolean => address % 2 === 0;
    return (this.#sorted ??= [...this.#starts]
      .filter(isEven)
      .map(([address, isSized]) => address + Number(isSized))
      .sort((a, b) => a - b));
  }

  /** Adds one that a run has called. */
  add(address: number): void {
    if (this.#starts.has(address)) return;
    this.#starts.set(address, false);
    this.#sorted = undefined;
  }

  /** Of the function that holds an address. */
  nameAt(address: number): string {
    const start = this.starts[countUpTo(this.starts, address + 1, (each) => each) - 1] ?? 0;
    return this.nameOf(start - (start % 2));
  }

  /** Of the function that starts at an address. */
  nameOf(address: number): string {
    if (!this.#names.has(address)) this.#names.set(address, this.#program.symbols.describe(address) ?? hex(address));
    return this.#names.get(address)!;
  }
}
