// The records and numbers of 32-bit little-endian ELF, as the System V ABI defines them.

import type { InstructionSet } from '../../emulator/boards.ts';
import { readInteger, writeInteger } from './little-endian.ts';

/** A C struct of unsigned integers with no padding. */
export interface Struct<Fields> {
  readonly size: number;
  read(bytes: Uint8Array, offset: number): Fields;
  /** Fields that are left out are 0. */
  write(bytes: Uint8Array, offset: number, values: Partial<Fields>): void;
}

function struct<Name extends string>(byteCounts: Record<Name, 1 | 2 | 4>): Struct<Record<Name, number>> {
  let size = 0;
  const fields = (Object.keys(byteCounts) as Name[]).map((name) => {
    const start = size;
    size += byteCounts[name];
    return { name, start, byteCount: byteCounts[name] };
  });
  return {
    size,
    read(bytes, offset) {
      const values = {} as Record<Name, number>;
      for (const { name, start, byteCount } of fields) values[name] = readInteger(bytes, offset + start, byteCount);
      return values;
    },
    write(bytes, offset, values) {
      for (const { name, start, byteCount } of fields)
        writeInteger(bytes, offset + start, byteCount, values[name] ?? 0);
    },
  };
}

export const FILE_HEADER = struct({
  magic: 4,
  wordSize: 1,
  byteOrder: 1,
  identityVersion: 1,
  operatingSystem: 1,
  abiVersion: 4,
  padding: 4,
  type: 2,
  machine: 2,
  version: 4,
  entry: 4,
  programHeadersOffset: 4,
  sectionHeadersOffset: 4,
  flags: 4,
  fileHeaderSize: 2,
  programHeaderSize: 2,
  programHeaderCount: 2,
  sectionHeaderSize: 2,
  sectionHeaderCount: 2,
  sectionNamesIndex: 2,
});

export const PROGRAM_HEADER = struct({
  type: 4,
  offset: 4,
  address: 4,
  loadAddress: 4,
  fileSize: 4,
  memorySize: 4,
  flags: 4,
  alignment: 4,
});

export const SECTION_HEADER = struct({
  nameOffset: 4,
  type: 4,
  flags: 4,
  address: 4,
  offset: 4,
  size: 4,
  link: 4,
  info: 4,
  alignment: 4,
  entrySize: 4,
});

/** `info` holds the binding in its high four bits and the type in its low four. */
export const SYMBOL = struct({ nameOffset: 4, value: 4, size: 4, info: 1, visibility: 1, sectionIndex: 2 });

/** `info` holds the symbol's index above the type's eight bits. */
export const RELOCATION = struct({ offset: 4, info: 4 });
export const RELOCATION_WITH_ADDEND = struct({ offset: 4, info: 4, addend: 4 });

export type FileHeader = ReturnType<typeof FILE_HEADER.read>;
export type ProgramHeader = ReturnType<typeof PROGRAM_HEADER.read>;
export type SectionHeader = ReturnType<typeof SECTION_HEADER.read>;

/** `\x7fELF`, read as one word. */
export const MAGIC = 0x464c457f;
export const WORD_SIZE = { bits32: 1, bits64: 2 } as const;
export const BYTE_ORDER = { littleEndian: 1, bigEndian: 2 } as const;
export const FILE_TYPE = { relocatable: 1, executable: 2 } as const;
export const MACHINE = { thumb: 40, avr: 83 } as const satisfies Record<InstructionSet, number>;

export const LOADED_SEGMENT = 1;
export const SEGMENT_FLAG = { executable: 1, writable: 2, readable: 4 } as const;

export const SECTION_TYPE = {
  unused: 0,
  contents: 1,
  symbols: 2,
  strings: 3,
  relocationsWithAddends: 4,
  zeroed: 8,
  relocations: 9,
  armAttributes: 0x70000003,
} as const;
export const SECTION_FLAG = { writable: 1, allocated: 2, executable: 4, compressed: 0x800 } as const;
/** What a symbol has in place of a section's index. */
export const NO_SECTION = { undefined: 0, absolute: 0xfff1, common: 0xfff2 } as const;

export const SYMBOL_BINDING = { local: 0, global: 1, weak: 2 } as const;
export const SYMBOL_TYPE = { none: 0, object: 1, function: 2, section: 3, file: 4 } as const;

/** The name that one of the tables above gives to a number. */
export function nameOf<Name extends string>(table: Record<Name, number>, value: number): Name | undefined {
  for (const name in table) if (table[name] === value) return name;
  return undefined;
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}
