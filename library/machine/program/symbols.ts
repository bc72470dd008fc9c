// Finds a program's symbols by name, and says why when a name will not do.

import { AVR_DATA_SPACE } from '../../../emulator/boards.ts';
import { suggestion } from '../../assembler/index.ts';
import { readTraps, type ElfFile, type ElfSymbol, type Trap } from '../../elf/index.ts';
import { TwiddleError } from '../../errors.ts';
import { hex } from '../../hex.ts';
import { checkText } from '../../misuse.ts';

const MOST_NAMES_SHOWN = 6;
const MOST_NAMES_COMPARED = 5000;

function listed(names: readonly string[]): string {
  const hidden = names.length - MOST_NAMES_SHOWN;
  return names.slice(0, MOST_NAMES_SHOWN).join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}

/** Those with a dollar only mark what kind of bytes follow. */
const isNamed = ({ name }: ElfSymbol): boolean => /^[^$]/.test(name);

function refuse(message: string): never {
  throw new TwiddleError('link', message);
}

export class Symbols {
  readonly #elf: ElfFile;
  readonly #owner: string;
  readonly #found = new Map<string, ElfSymbol>();

  /** `owner` is what messages call the program. */
  constructor(elf: ElfFile, owner: string) {
    this.#elf = elf;
    this.#owner = owner;
  }

  get traps(): Trap[] {
    return readTraps(this.#elf);
  }

  has(name: string): boolean {
    return this.#elf.symbols.some((symbol) => symbol.name === name);
  }

  /** A global symbol, or else the only local one of that name. */
  find(name: string): ElfSymbol {
    const known = this.#found.get(name);
    if (known) return known;
    checkText("The symbol's name", name);
    const all = this.#elf.symbols.filter((symbol) => symbol.name === name && name !== '');
    const global = all.find(({ binding }) => binding !== 'local');
    const symbol = global ?? all[0] ?? refuse(this.#explainMissing(name));
    if (!global && all.some(({ address }) => address !== symbol.address)) {
      refuse(`"${name}" is local to ${all.length} different files. Mark the one that you mean .global, or not static.`);
    }
    this.#found.set(name, symbol);
    return symbol;
  }

  findFunction(name: string): ElfSymbol {
    const symbol = this.find(name);
    if (this.#isCode(symbol)) return symbol;
    if (symbol.section === 'absolute') refuse(`"${name}" is the constant ${hex(symbol.address)}, not a function.`);
    const { name: section, flags } = this.#elf.sections[symbol.section]!;
    const mend = `If it is code, put it in .text or in '.section NAME, "ax"'.`;
    if (!flags.allocated) refuse(`"${name}" is in the section ${section}, which is never loaded. ${mend}`);
    refuse(
      `"${name}" is data in the section ${section}, not a function. ${symbol.type === 'none' ? mend : `sym:${name} passes its address.`}`,
    );
  }

  /** What a C pointer to the symbol holds. */
  pointerTo(name: string): number {
    const { address, type } = this.find(name);
    if (this.#elf.instructionSet === 'thumb') return address + Number(type === 'function');
    const pointer = type === 'function' ? address / 2 : address % AVR_DATA_SPACE;
    return pointer <= 0xffff
      ? pointer
      : refuse(`"${name}" is at ${hex(address)}, beyond the reach of a 16-bit pointer.`);
  }

  /** An address of code as `name+offset`, from the nearest symbol at or before it. */
  describe(address: number): string | undefined {
    const { sections, symbols } = this.#elf;
    const home = sections.findIndex(
      (each) => each.flags.allocated && each.address <= address && address < each.address + each.size,
    );
    if (home < 0) return undefined;
    const before = symbols.filter((each) => each.section === home && each.address <= address && isNamed(each));
    const nearest = before.reduce<{ name: string; address: number }>(
      (best, each) => (each.address >= best.address ? each : best),
      before[0] ?? sections[home]!,
    );
    return `${nearest.name}+${hex(address - nearest.address)}`;
  }

  /** Handwritten functions often have no type, and then their section tells. */
  #isCode({ type, section }: ElfSymbol): boolean {
    if (section === 'absolute') return type === 'function';
    const { allocated, executable } = this.#elf.sections[section]!.flags;
    return allocated && (type === 'function' || (type === 'none' && executable));
  }

  #explainMissing(name: string): string {
    const opening = `${this.#owner} has no symbol "${name}"`;
    if (this.#elf.symbols.length === 0 && !this.#elf.sections.some((section) => section.name === '.symtab')) {
      return `${opening}, because it has been stripped of all its symbols. Use the file from before strip, or link without -s.`;
    }
    if (this.traps.some((trap) => trap.name === name)) {
      return `${this.#owner} uses "${name}" but does not define it. Add the file that does with --link.`;
    }
    const named = this.#elf.symbols.filter(isNamed);
    const names = named.map((symbol) => symbol.name);
    const clone = names.find((each) => each.startsWith(`${name}.`));
    if (clone)
      return `${opening}. The compiler made it into ${clone}, whose arguments may differ. Do not declare it static.`;
    const near = suggestion(name, names.slice(-MOST_NAMES_COMPARED));
    if (near) return opening + near;
    const functions = named
      .filter((symbol) => symbol.binding !== 'local' && this.#isCode(symbol))
      .map((each) => each.name);
    const alike = functions.filter((each) => each.toLowerCase().includes(name.toLowerCase()));
    if (alike.length > 0) return `${opening}. It has ${listed(alike)}.`;
    const others =
      functions.length > 0 ? `Its global functions are ${listed(functions)}` : 'It has no global functions';
    return `${opening}. ${others}. A static function may have been inlined, and an unused one dropped.`;
  }
}
