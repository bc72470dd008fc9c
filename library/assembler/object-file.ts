// Turns the finished sections and symbols into an object file's.

import type { InstructionSet } from '../../emulator/boards.ts';
import type { ObjectFile, ObjectSymbol, Relocation, Section } from '../elf/index.ts';
import type { Assembly } from './assembly.ts';
import { isDefined, isTemporary, type AssemblySymbol } from './expressions/symbols.ts';
import { offsetOf, type SectionBuilder, type SymbolRelocation } from './sections/section.ts';

/** `extras` are the assembler's own sections, which follow those of the source. */
export function buildObject(
  assembly: Assembly,
  instructionSet: InstructionSet,
  extras: readonly SectionBuilder[],
): Pick<ObjectFile, 'sections' | 'symbols'> {
  const builders = [...assembly.sections.all, ...extras];
  const list = new SymbolList(assembly, instructionSet, builders);
  for (const symbol of assembly.symbols.all) {
    if (symbol.binding !== 'local' || (isDefined(symbol) && !isTemporary(symbol))) list.add(symbol);
  }
  const sections = builders.map(({ name, kind, alignment, bytes, relocations }): Section => ({
    name,
    kind,
    alignment,
    size: bytes.length,
    bytes: kind === 'zeroed' ? new Uint8Array() : bytes,
    relocations: relocations.map((relocation) => list.relocation(relocation)),
  }));
  return { sections, symbols: list.symbols };
}

const NAMELESS = { name: '', binding: 'local', type: 'none', value: 0, size: 0 } as const;

class SymbolList {
  readonly symbols: ObjectSymbol[] = [];
  readonly #assembly: Assembly;
  readonly #instructionSet: InstructionSet;
  readonly #sectionIndexes: ReadonlyMap<SectionBuilder, number>;
  readonly #indexes = new Map<AssemblySymbol | SectionBuilder | 'absolute', number>();

  constructor(assembly: Assembly, instructionSet: InstructionSet, sections: readonly SectionBuilder[]) {
    this.#assembly = assembly;
    this.#instructionSet = instructionSet;
    this.#sectionIndexes = new Map(sections.map((section, index) => [section, index]));
  }

  /** Leaves out a local name for something that only the linker can find, since its uses have been replaced. */
  add(symbol: AssemblySymbol): void {
    const { resolver } = this.#assembly;
    const { name, binding, spot } = symbol;
    const value = symbol.value ? resolver.attempt(symbol.value, spot) : { plus: symbol, addend: 0n };
    if (!value || value.minus || (symbol.value && value.plus && !value.plus.position)) {
      if (binding === 'local') return;
      return resolver.refuse(symbol.value!, spot, 'a global symbol must be a constant or an address in this file');
    }
    const { plus: base, addend } = value;
    if (base && !base.position) {
      this.#push(symbol, { ...NAMELESS, name, binding: binding === 'weak' ? binding : 'global', section: 'undefined' });
      return;
    }
    // An alias of a function is a function too.
    const type = symbol.type === 'none' && base ? base.type : symbol.type;
    const thumbBit = Number(this.#instructionSet === 'thumb' && type === 'function' && base !== undefined);
    const offset = Number(BigInt.asUintN(32, addend)) + (base ? offsetOf(base.position!) : 0);
    const section = base ? this.#sectionIndexes.get(base.position!.fragment.section)! : 'absolute';
    this.#push(symbol, { name, binding, type, section, value: (offset | thumbBit) >>> 0, size: symbol.size });
  }

  relocation({ offset, type, symbol, addend }: SymbolRelocation): Relocation {
    if (!symbol) return { offset, type, symbol: this.#startOf('absolute'), addend };
    if (symbol.position && isTemporary(symbol) && symbol.type !== 'function') {
      const start = this.#startOf(symbol.position.fragment.section);
      return { offset, type, symbol: start, addend: addend + offsetOf(symbol.position) };
    }
    if (!this.#indexes.has(symbol)) this.add(symbol);
    return { offset, type, symbol: this.#indexes.get(symbol)!, addend };
  }

  #startOf(place: SectionBuilder | 'absolute'): number {
    const section = place === 'absolute' ? place : this.#sectionIndexes.get(place)!;
    return this.#indexes.get(place) ?? this.#push(place, { ...NAMELESS, section });
  }

  #push(key: AssemblySymbol | SectionBuilder | 'absolute', symbol: ObjectSymbol): number {
    this.#indexes.set(key, this.symbols.length);
    return this.symbols.push(symbol) - 1;
  }
}
