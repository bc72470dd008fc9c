// An ELF file as its users see it: what to load, what the sections hold, and where the symbols are.

import type { InstructionSet } from '../../emulator/boards.ts';
import { SECTION_FLAG } from './format.ts';
import type { ObjectSymbol } from './object.ts';
import { ElfParser, isCompressed, type ParsedSection, type ParsedSegment, type ParsedSymbol } from './parser.ts';
import { thumbBit } from './thumb-bit.ts';

/** All of its `bytes` are views of the file, not copies. */
export interface ElfFile {
  readonly instructionSet: InstructionSet;
  readonly type: 'executable' | 'relocatable';
  /** `e_flags`: the ABI version on Arm, and the family of chips on AVR. */
  readonly flags: number;
  /** As in the file, so with bit 0 set for a Thumb function. */
  readonly entry: number;
  /** Only those that are loaded. */
  readonly segments: readonly ElfSegment[];
  /** In the file's order, so the first is ELF's null section. */
  readonly sections: readonly ElfSection[];
  /** The defined ones, without those that stand for files and sections. */
  readonly symbols: readonly ElfSymbol[];
}

export interface ElfSegment {
  /** Where the running program finds it. */
  readonly address: number;
  /** Where its bytes are at reset: in flash, for initialised data. */
  readonly loadAddress: number;
  /** In memory, where zeros follow `bytes`. */
  readonly size: number;
  readonly bytes: Uint8Array;
}

export interface ElfSection {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** Empty for a section of zeros, such as `.bss`. */
  readonly bytes: Uint8Array;
  readonly flags: Readonly<Record<keyof typeof SECTION_FLAG, boolean>>;
}

export interface ElfSymbol extends Pick<ObjectSymbol, 'name' | 'size' | 'type' | 'binding'> {
  /** Of its first byte, so without the Thumb bit. In a relocatable file, an offset into its section. */
  readonly address: number;
  /** An index into `sections`. An absolute symbol is a plain number, as `.equ` defines. */
  readonly section: number | 'absolute';
}

/** Reads a 32-bit little-endian Arm or AVR file. `path` is only for messages. */
export function readElf(bytes: Uint8Array, path: string): ElfFile {
  const parser = new ElfParser(bytes, path);
  const { instructionSet, type, header } = parser;
  return {
    instructionSet,
    type,
    flags: header.flags,
    entry: header.entry,
    segments: parser.readLoadedSegments().map(toSegment),
    sections: parser.sections.map(toSection),
    symbols: parser.readSymbols().flatMap((symbol) => toSymbol(instructionSet, symbol) ?? []),
  };
}

function toSegment({ address, loadAddress, memorySize, bytes }: ParsedSegment): ElfSegment {
  return { address, loadAddress, size: memorySize, bytes };
}

function toSection(section: ParsedSection): ElfSection {
  const { name, address, size, bytes, flags: bits } = section;
  const flags = {
    allocated: (bits & SECTION_FLAG.allocated) !== 0,
    writable: (bits & SECTION_FLAG.writable) !== 0,
    executable: (bits & SECTION_FLAG.executable) !== 0,
    compressed: isCompressed(section),
  };
  return { name, address, size, bytes, flags };
}

function toSymbol(instructionSet: InstructionSet, symbol: ParsedSymbol): ElfSymbol | undefined {
  const { name, value, size, type, binding, section } = symbol;
  if (type === 'file' || type === 'section' || section === 'undefined' || section === 'common') return undefined;
  return { name, address: value - thumbBit(instructionSet, symbol), size, type, binding, section };
}

/** The bytes of code, constants and initial values. */
export function flashBytesOf({ segments }: ElfFile): number {
  return segments.reduce((sum, { bytes }) => sum + bytes.length, 0);
}
