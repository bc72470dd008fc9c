// Writes an ELF executable: its header, program headers, the sections' bytes, and then the section headers.

import { CPUS, type Board } from '../../emulator/boards.ts';
import {
  alignUp,
  BYTE_ORDER,
  FILE_HEADER,
  FILE_TYPE,
  LOADED_SEGMENT,
  MACHINE,
  MAGIC,
  NO_SECTION,
  PROGRAM_HEADER,
  SECTION_FLAG,
  SECTION_HEADER,
  SECTION_TYPE,
  SEGMENT_FLAG,
  SYMBOL,
  SYMBOL_BINDING,
  SYMBOL_TYPE,
  WORD_SIZE,
  type FileHeader,
  type ProgramHeader,
  type SectionHeader,
  type Struct,
} from './format.ts';
import type { ObjectSymbol, Section } from './object.ts';
import { avrFamilyOf, targetSections } from './target.ts';

interface Executable {
  readonly board: Board;
  readonly entry: number;
  readonly sections: readonly ExecutableSection[];
  readonly symbols: readonly ExecutableSymbol[];
}

interface ExecutableSection extends Omit<Section, 'relocations'> {
  readonly address: number;
  readonly loadAddress: number;
}

export interface ExecutableSymbol extends Omit<ObjectSymbol, 'section'> {
  /** An index into `sections`, unless the symbol is absolute. */
  readonly section: number | undefined;
}

/** A section before it has a place in the file. */
interface FileSection extends Partial<SectionHeader> {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const FLAGS_OF_KIND = {
  code: SECTION_FLAG.allocated | SECTION_FLAG.executable,
  constants: SECTION_FLAG.allocated,
  data: SECTION_FLAG.allocated | SECTION_FLAG.writable,
  zeroed: SECTION_FLAG.allocated | SECTION_FLAG.writable,
  info: 0,
};
const ARM_EABI_5_SOFT_FLOAT = 0x05000200;
const ELF_VERSION = 1;
const FILE_ALIGNMENT = 4;
/** ELF's null section comes before ours. */
const FIRST_SECTION = 1;

export function writeExecutable(executable: Executable): Uint8Array {
  const sections = listFileSections(executable);
  const segmentCount = executable.sections.filter(isLoaded).length;
  let end = FILE_HEADER.size + segmentCount * PROGRAM_HEADER.size;
  const headers = sections.map((section) => {
    const offset = end;
    end = alignUp(offset + section.bytes.length, FILE_ALIGNMENT);
    return { size: section.bytes.length, ...section, offset };
  });
  const segments = executable.sections.flatMap((section, index) =>
    isLoaded(section) ? [programHeader(section, headers[index]!.offset)] : [],
  );
  const sectionHeaders = encodeTable(SECTION_HEADER, [{}, ...headers]);

  const file = new Uint8Array(end + sectionHeaders.length);
  FILE_HEADER.write(file, 0, {
    ...fileHeader(executable),
    programHeadersOffset: segmentCount > 0 ? FILE_HEADER.size : 0,
    programHeaderCount: segmentCount,
    sectionHeadersOffset: end,
    sectionHeaderCount: FIRST_SECTION + sections.length,
    sectionNamesIndex: FIRST_SECTION + sections.length - 1,
  });
  file.set(encodeTable(PROGRAM_HEADER, segments), FILE_HEADER.size);
  for (const { bytes, offset } of headers) file.set(bytes, offset);
  file.set(sectionHeaders, end);
  return file;
}

function fileHeader({ board, entry }: Executable): Partial<FileHeader> {
  const { instructionSet } = CPUS[board.cpu];
  return {
    magic: MAGIC,
    wordSize: WORD_SIZE.bits32,
    byteOrder: BYTE_ORDER.littleEndian,
    identityVersion: ELF_VERSION,
    version: ELF_VERSION,
    type: FILE_TYPE.executable,
    machine: MACHINE[instructionSet],
    flags: instructionSet === 'avr' ? avrFamilyOf(board) : ARM_EABI_5_SOFT_FLOAT,
    entry,
    fileHeaderSize: FILE_HEADER.size,
    programHeaderSize: PROGRAM_HEADER.size,
    sectionHeaderSize: SECTION_HEADER.size,
  };
}

function isLoaded({ kind }: ExecutableSection): boolean {
  return kind !== 'info';
}

function programHeader(section: ExecutableSection, offset: number): ProgramHeader {
  const { kind, address, loadAddress, size, bytes } = section;
  const executable = FLAGS_OF_KIND[kind] & SECTION_FLAG.executable ? SEGMENT_FLAG.executable : 0;
  const writable = FLAGS_OF_KIND[kind] & SECTION_FLAG.writable ? SEGMENT_FLAG.writable : 0;
  return {
    type: LOADED_SEGMENT,
    offset,
    address,
    loadAddress,
    fileSize: bytes.length,
    memorySize: size,
    flags: SEGMENT_FLAG.readable | executable | writable,
    // The address and the offset must agree modulo this.
    alignment: Math.min(section.alignment, FILE_ALIGNMENT),
  };
}

/** The program's sections, those that name its target, the symbol table, its names, and last the names of the sections. */
function listFileSections({ board, sections, symbols }: Executable): FileSection[] {
  const program = sections.map(({ name, kind, address, alignment, size, bytes }) => {
    const type = kind === 'zeroed' ? SECTION_TYPE.zeroed : SECTION_TYPE.contents;
    return { name, type, flags: FLAGS_OF_KIND[kind], address, alignment, size, bytes };
  });
  const contents = [...program, ...targetSections(board)];
  const others = [...contents, ...symbolSections(symbols, FIRST_SECTION + contents.length)];
  const names = encodeStrings([...others.map(({ name }) => name), '.shstrtab']);
  const all = [...others, stringSection('.shstrtab', names.bytes)];
  return all.map((section, index) => ({ ...section, nameOffset: names.offsets[index] }));
}

function symbolSections(symbols: readonly ExecutableSymbol[], tableIndex: number): FileSection[] {
  // ELF wants the null symbol, then the locals, then the rest.
  const locals = symbols.filter(({ binding }) => binding === 'local');
  const ordered = [...locals, ...symbols.filter(({ binding }) => binding !== 'local')];
  const names = encodeStrings(ordered.map(({ name }) => name));
  const entries = ordered.map(({ value, size, binding, type, section }, index) => ({
    nameOffset: names.offsets[index],
    value,
    size,
    info: (SYMBOL_BINDING[binding] << 4) | SYMBOL_TYPE[type],
    sectionIndex: section === undefined ? NO_SECTION.absolute : FIRST_SECTION + section,
  }));
  const table = {
    name: '.symtab',
    type: SECTION_TYPE.symbols,
    link: tableIndex + 1,
    info: 1 + locals.length,
    alignment: FILE_ALIGNMENT,
    entrySize: SYMBOL.size,
    bytes: encodeTable(SYMBOL, [{}, ...entries]),
  };
  return [table, stringSection('.strtab', names.bytes)];
}

function stringSection(name: string, bytes: Uint8Array): FileSection {
  return { name, type: SECTION_TYPE.strings, alignment: 1, bytes };
}

function encodeTable<Fields>(entry: Struct<Fields>, rows: readonly Partial<Fields>[]): Uint8Array {
  const bytes = new Uint8Array(rows.length * entry.size);
  rows.forEach((row, index) => entry.write(bytes, index * entry.size, row));
  return bytes;
}

/** A string table starts with the empty name, and every name ends with a zero. */
function encodeStrings(names: readonly string[]): { bytes: Uint8Array; offsets: number[] } {
  const bytes = new TextEncoder().encode(['', ...names, ''].join('\0'));
  let offset = 0;
  return { bytes, offsets: names.map(() => (offset = bytes.indexOf(0, offset) + 1)) };
}
