// Checked access to the tables of an ELF file. Nothing in the file is trusted.

import type { InstructionSet } from '../../emulator/boards.ts';
import { TwiddleError } from '../errors.ts';
import {
  BYTE_ORDER,
  FILE_HEADER,
  FILE_TYPE,
  LOADED_SEGMENT,
  MACHINE,
  MAGIC,
  nameOf,
  NO_SECTION,
  PROGRAM_HEADER,
  SECTION_FLAG,
  SECTION_HEADER,
  SECTION_TYPE,
  SYMBOL,
  SYMBOL_BINDING,
  SYMBOL_TYPE,
  WORD_SIZE,
  type FileHeader,
  type ProgramHeader,
  type SectionHeader,
  type Struct,
} from './format.ts';
import { readInteger } from './little-endian.ts';

export interface ParsedSection extends SectionHeader {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface ParsedSegment extends ProgramHeader {
  readonly bytes: Uint8Array;
}

export interface ParsedSymbol {
  readonly name: string;
  readonly value: number;
  readonly size: number;
  readonly type: keyof typeof SYMBOL_TYPE;
  readonly binding: keyof typeof SYMBOL_BINDING;
  readonly section: number | keyof typeof NO_SECTION;
}

const OTHER_MACHINES = { x86: 3, MIPS: 8, PowerPC: 20, 'x86-64': 62, Xtensa: 94, MSP430: 105, 'RISC-V': 243 };
const CROSS_COMPILE = 'build it for Cortex-M or AVR, with arm-none-eabi-gcc or avr-gcc';
const REBUILD = 'build or copy it again';
const ADDRESS_SPACE_BYTES = 2 ** 32;
/** Names may overlap, so without a limit a small file could spell out gigabytes of them. */
const NAME_BYTES_PER_FILE_BYTE = 16;
const MOST_NAME_BYTES = 64 * 2 ** 20;
/** Symbols and relocations in all, which bounds the time and memory that a file can take. */
const MOST_ENTRIES = 200_000;
const UTF8 = new TextDecoder();

/** Older tools mark it by the name alone. */
export const isCompressed = ({ name, flags }: ParsedSection): boolean =>
  (flags & SECTION_FLAG.compressed) !== 0 || name.startsWith('.zdebug');

export class ElfParser {
  readonly header: FileHeader;
  readonly instructionSet: InstructionSet;
  readonly type: keyof typeof FILE_TYPE;
  /** In the file's order, so the first is ELF's null section. */
  readonly sections: readonly ParsedSection[];
  readonly #bytes: Uint8Array;
  readonly #path: string;
  #nameBytesLeft: number;
  #entriesLeft = MOST_ENTRIES;

  constructor(bytes: Uint8Array, path: string) {
    this.#bytes = bytes;
    this.#path = path;
    this.#nameBytesLeft = Math.min(NAME_BYTES_PER_FILE_BYTE * bytes.length, MOST_NAME_BYTES);
    this.header = this.#readHeader();
    this.instructionSet = nameOf(MACHINE, this.header.machine) ?? this.#refuseMachine();
    this.type =
      nameOf(FILE_TYPE, this.header.type) ??
      this.refuse(
        `is neither an executable nor an object file (its ELF type is ${this.header.type}); link it without -shared or -pie`,
      );
    this.sections = this.#readSections();
  }

  /** `cause` continues a sentence that starts with the file's name. */
  refuse(cause: string): never {
    throw new TwiddleError('elf', `${this.#path} ${cause}`, { file: this.#path });
  }

  corrupt(cause: string): never {
    this.refuse(`is corrupt: ${cause}; ${REBUILD}`);
  }

  readLoadedSegments(): ParsedSegment[] {
    const { programHeadersOffset: offset, programHeaderCount: count, programHeaderSize: entrySize } = this.header;
    const table = this.#slice(offset, count * entrySize, 'the program header table');
    return this.readTable(PROGRAM_HEADER, table, entrySize, 'the program header table').flatMap((header, index) => {
      if (header.type !== LOADED_SEGMENT) return [];
      if (header.fileSize > header.memorySize) this.corrupt(`segment ${index} is larger in the file than in memory`);
      if (Math.max(header.address + header.memorySize, header.loadAddress + header.fileSize) > ADDRESS_SPACE_BYTES) {
        this.corrupt(`segment ${index} runs past the last address`);
      }
      return [{ ...header, bytes: this.#slice(header.offset, header.fileSize, `segment ${index}`) }];
    });
  }

  /** In the file's order, so the first is ELF's null symbol. A stripped file has none. */
  readSymbols(): ParsedSymbol[] {
    const table = this.sections.find(({ type }) => type === SECTION_TYPE.symbols);
    if (!table) return [];
    const names = this.#stringTable(this.sections, table.link, 'symbol');
    return this.readTable(SYMBOL, table.bytes, table.entrySize, 'the symbol table').map((entry) => {
      const name = this.#readName(names, entry.nameOffset);
      const section = nameOf(NO_SECTION, entry.sectionIndex) ?? entry.sectionIndex;
      if (typeof section === 'number' && section >= this.sections.length) {
        this.corrupt(`the symbol '${name}' is in section ${section}, which does not exist`);
      }
      const type = nameOf(SYMBOL_TYPE, entry.info & 0xf) ?? 'none';
      const binding = nameOf(SYMBOL_BINDING, entry.info >> 4) ?? 'global';
      return { name, value: entry.value, size: entry.size, type, binding, section };
    });
  }

  readTable<Fields>(entry: Struct<Fields>, table: Uint8Array, entrySize: number, what: string): Fields[] {
    if (table.length === 0) return [];
    if (entrySize !== entry.size) this.corrupt(`${what} has entries of ${entrySize} bytes instead of ${entry.size}`);
    if (table.length % entrySize !== 0) this.corrupt(`${what} ends in the middle of an entry`);
    this.#entriesLeft -= table.length / entrySize;
    if (this.#entriesLeft < 0)
      this.refuse('has more than the limit of 200,000 symbols and relocations; strip --strip-debug may help');
    return Array.from({ length: table.length / entrySize }, (_, index) => entry.read(table, index * entrySize));
  }

  #readHeader(): FileHeader {
    if (this.#bytes.length < 4 || readInteger(this.#bytes, 0, 4) !== MAGIC) this.refuse('is not an ELF file');
    const header = FILE_HEADER.read(this.#slice(0, FILE_HEADER.size, 'the ELF header'), 0);
    if (header.wordSize === WORD_SIZE.bits64)
      this.refuse(`is a 64-bit ELF file, as a host's compiler makes; ${CROSS_COMPILE}`);
    if (header.byteOrder === BYTE_ORDER.bigEndian) this.refuse('is big-endian; only little-endian files can be read');
    if (header.wordSize !== WORD_SIZE.bits32) this.corrupt('its word size is neither 32 nor 64 bits');
    if (header.byteOrder !== BYTE_ORDER.littleEndian) this.corrupt('it names no byte order');
    return header;
  }

  #refuseMachine(): never {
    const machine = nameOf(OTHER_MACHINES, this.header.machine) ?? `ELF machine ${this.header.machine}`;
    this.refuse(`is for ${machine}; ${CROSS_COMPILE}`);
  }

  #readSections(): ParsedSection[] {
    const { sectionHeadersOffset: offset, sectionHeaderCount: count, sectionHeaderSize: entrySize } = this.header;
    if (count === 0) return offset === 0 ? [] : this.refuse('has more sections than an ELF header can count');
    const table = this.#slice(offset, count * entrySize, 'the section header table');
    const sections = this.readTable(SECTION_HEADER, table, entrySize, 'the section header table').map(
      (header, index) => {
        const isInFile = header.type !== SECTION_TYPE.zeroed && header.type !== SECTION_TYPE.unused;
        return { ...header, bytes: this.#slice(header.offset, isInFile ? header.size : 0, `section ${index}`) };
      },
    );
    // This bounds the work of anything that visits every section's bytes.
    const totalBytes = sections.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (totalBytes > this.#bytes.length) this.corrupt('its sections overlap');
    const names = this.#stringTable(sections, this.header.sectionNamesIndex, 'section');
    return sections.map((section) => ({ ...section, name: this.#readName(names, section.nameOffset) }));
  }

  #stringTable(sections: readonly Omit<ParsedSection, 'name'>[], index: number, owner: string): Uint8Array {
    const table = sections[index];
    if (table?.type !== SECTION_TYPE.strings) this.corrupt(`its table of ${owner} names is missing`);
    return table.bytes;
  }

  #readName(table: Uint8Array, offset: number): string {
    const end = table.indexOf(0, offset);
    if (end < 0) this.corrupt('a name runs past the end of its string table');
    this.#nameBytesLeft -= end - offset;
    if (this.#nameBytesLeft < 0) this.corrupt('its names are far longer than the file itself');
    return UTF8.decode(table.subarray(offset, end));
  }

  #slice(offset: number, byteCount: number, what: string): Uint8Array {
    const end = offset + byteCount;
    if (byteCount > 0 && end > this.#bytes.length) {
      this.refuse(
        `is truncated or corrupt: ${what} ends at byte ${end}, but the file has ${this.#bytes.length}; ${REBUILD}`,
      );
    }
    return this.#bytes.subarray(offset, end);
  }
}
