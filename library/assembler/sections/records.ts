// The assembler's own sections: records that the linker fills with addresses, and that are never loaded.

import { ByteReader, type ElfFile } from '../../elf/index.ts';
import { ByteWriter } from '../bytes.ts';
import { newSymbol, type AssemblySymbol } from '../expressions/symbols.ts';
import { plainLine, startOf } from '../text/line.ts';
import { offsetOf, SectionBuilder, type Position } from './section.ts';

/** What the linker writes for an address in a section that it has dropped. */
export const DROPPED_ADDRESS = 0xffffffff;

/** For the symbols of sections' starts, which no message mentions. */
const NOWHERE = startOf(plainLine('', '', 1));

export class RecordWriter extends ByteWriter {
  readonly #section: SectionBuilder;
  readonly #addressRelocation: string;
  readonly #starts = new Map<SectionBuilder, AssemblySymbol>();

  constructor(name: string, addressRelocation: string) {
    super();
    this.#section = new SectionBuilder(name, 'info');
    this.#addressRelocation = addressRelocation;
  }

  /** Four bytes. They count from the section's start, as a function's symbol would bring its Thumb bit along. */
  address(position: Position): void {
    const { section } = position.fragment;
    let symbol = this.#starts.get(section);
    if (!symbol) {
      symbol = newSymbol('.', NOWHERE, { fragment: section.fragments[0]!, fixedOffset: 0 });
      this.#starts.set(section, symbol);
    }
    const offset = this.reserve(4);
    this.#section.relocations.push({ offset, type: this.#addressRelocation, symbol, addend: offsetOf(position) });
  }

  finish(): SectionBuilder {
    this.#section.bytes = this.bytes.slice();
    return this.#section;
  }
}

export function recordReaders(elf: ElfFile, name: string): ByteReader[] {
  return elf.sections.filter((section) => section.name === name).map(({ bytes }) => new ByteReader(bytes, name));
}
