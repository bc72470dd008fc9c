// Turns a `.o` file from GNU's tools into the form that the linker takes.

import { hex } from '../hex.ts';
import { checkBytes, checkText } from '../misuse.ts';
import { OMITTED_SECTION, STABS_SECTION } from './dwarf/line-table.ts';
import { RELOCATION, RELOCATION_WITH_ADDEND, SECTION_FLAG, SECTION_TYPE } from './format.ts';
import { isProgmem } from './layout.ts';
import type { ObjectFile, ObjectSymbol, Relocation, Section } from './object.ts';
import { ElfParser, isCompressed, type ParsedSection, type ParsedSymbol } from './parser.ts';
import { findRelocationType, relocationName } from './relocations/index.ts';
import { COMMON_SECTION } from './resolve.ts';

interface GrowingSection extends Section {
  readonly relocations: Relocation[];
}

/** Sections and symbols that the linker has no use for are left out. `path` is only for messages. */
export function readObject(bytes: Uint8Array, path: string): ObjectFile {
  checkBytes('An object file', bytes);
  return { path, ...new ObjectReader(new ElfParser(bytes, checkText('Its path', path))).read() };
}

class ObjectReader {
  readonly #parser: ElfParser;
  readonly #sections: GrowingSection[] = [];
  readonly #symbols: ObjectSymbol[] = [];
  /** From an index in the file to ours, for what we keep. */
  readonly #sectionIndexes = new Map<number, number>();
  readonly #symbolIndexes = new Map<number, number>();

  constructor(parser: ElfParser) {
    this.#parser = parser;
  }

  read(): Omit<ObjectFile, 'path'> {
    const { instructionSet, type, sections } = this.#parser;
    if (type !== 'relocatable') this.#parser.refuse('is already linked; only object files (.o) can be linked');
    const symbols = this.#parser.readSymbols();
    if (symbols.some(({ name }) => name === '__gnu_lto_slim')) {
      this.#parser.refuse('holds no machine code; compile it without -flto');
    }
    const omitted = unusableDebugging(sections);
    sections.forEach((section, index) => omitted.has(section) || this.#addSection(section, index));
    if (omitted.size > 0) this.#noteOmitted([...omitted]);
    symbols.forEach((symbol, index) => this.#addSymbol(symbol, index));
    sections.forEach((section) => this.#addRelocations(section));
    return { instructionSet, sections: this.#sections, symbols: this.#symbols };
  }

  #addSection(section: ParsedSection, fileIndex: number): void {
    const { name, size, bytes } = section;
    let kind = kindOf(section);
    // GNU ld loads these by their name, so hand-written code often gives them no flags.
    if (kind === 'info' && isProgmem(this.#parser.instructionSet, name)) kind = 'constants';
    if (!kind) return;
    const alignment = this.#checkAlignment(section.alignment, name);
    this.#sectionIndexes.set(fileIndex, this.#sections.length);
    this.#sections.push({ name, kind, alignment, size, bytes, relocations: [] });
  }

  #noteOmitted(sections: readonly ParsedSection[]): void {
    const bytes = new TextEncoder().encode(sections.map(({ name }) => `${name}\0`).join(''));
    this.#sections.push({
      name: OMITTED_SECTION,
      kind: 'info',
      alignment: 1,
      size: bytes.length,
      bytes,
      relocations: [],
    });
  }

  #addSymbol(symbol: ParsedSymbol, fileIndex: number): void {
    const { name, size, type, binding } = symbol;
    // A relocation that names the null symbol means the number 0.
    const place = fileIndex === 0 ? ({ section: 'absolute', value: 0 } as const) : this.#placeOf(symbol);
    if (!place || type === 'file') return;
    this.#symbolIndexes.set(fileIndex, this.#symbols.length);
    const identity = type === 'section' ? ({ name: '', type: 'none' } as const) : { name, type };
    this.#symbols.push({ ...identity, binding, size, ...place });
  }

  #placeOf({ name, section, value, size }: ParsedSymbol): Pick<ObjectSymbol, 'section' | 'value'> | undefined {
    if (section === 'absolute' || section === 'undefined') return { section, value };
    if (section === 'common') {
      // The value of a common symbol is its alignment.
      const alignment = this.#checkAlignment(value, name);
      const bytes = new Uint8Array();
      this.#sections.push({ name: COMMON_SECTION, kind: 'zeroed', alignment, size, bytes, relocations: [] });
      return { section: this.#sections.length - 1, value: 0 };
    }
    const index = this.#sectionIndexes.get(section);
    return index === undefined ? undefined : { section: index, value };
  }

  #addRelocations({ name, type, info: patchedIndex, bytes, entrySize }: ParsedSection): void {
    if (type !== SECTION_TYPE.relocations && type !== SECTION_TYPE.relocationsWithAddends) return;
    if (!this.#parser.sections[patchedIndex]) this.#parser.corrupt(`${name} is for a section that does not exist`);
    const index = this.#sectionIndexes.get(patchedIndex);
    if (index === undefined) return;
    const section = this.#sections[index]!;
    const entries =
      type === SECTION_TYPE.relocations
        ? this.#parser.readTable(RELOCATION, bytes, entrySize, name)
        : this.#parser.readTable(RELOCATION_WITH_ADDEND, bytes, entrySize, name);
    for (const entry of entries) section.relocations.push(this.#toRelocation(section, entry));
  }

  #toRelocation(section: Section, entry: { offset: number; info: number; addend?: number }): Relocation {
    const { offset, info } = entry;
    const where = (): string => `${section.name}+${hex(offset)}`;
    const type = relocationName(this.#parser.instructionSet, info & 0xff);
    const { field } =
      findRelocationType(type) ??
      this.#parser.refuse(`has an unsupported relocation, ${type}, at ${where()}; link it with GNU's tools instead`);
    if (offset + field.byteCount > section.bytes.length) this.#parser.corrupt(`${where()} is outside the section`);
    const symbol = this.#symbolIndexes.get(info >>> 8) ?? this.#parser.corrupt(`${where()} needs a missing symbol`);
    const addend = (entry.addend ?? field.read(section.bytes, offset)) | 0;
    return { offset, type, symbol, addend };
  }

  #checkAlignment(alignment: number, owner: string): number {
    if ((alignment & (alignment - 1)) !== 0) this.#parser.corrupt(`the alignment of ${owner} is not a power of two`);
    return Math.max(alignment, 1);
  }
}

/** STABS and compressed data cannot just be concatenated, and DWARF's sections are of no use without each other. */
function unusableDebugging(sections: readonly ParsedSection[]): Set<ParsedSection> {
  const losesDwarf = sections.some(isCompressed);
  const isLost = (section: ParsedSection): boolean =>
    section.name === STABS_SECTION || isCompressed(section) || (losesDwarf && section.name.startsWith('.debug'));
  return new Set(sections.filter(isLost));
}

function kindOf({ type, flags }: ParsedSection): Section['kind'] | undefined {
  if (type === SECTION_TYPE.unused) return undefined;
  // Groups, attributes and ELF's own tables have other types.
  if (!(flags & SECTION_FLAG.allocated)) return type === SECTION_TYPE.contents ? 'info' : undefined;
  if (type === SECTION_TYPE.zeroed) return 'zeroed';
  if (flags & SECTION_FLAG.executable) return 'code';
  return flags & SECTION_FLAG.writable ? 'data' : 'constants';
}
