// What the one front end needs to know about an instruction set.

import type { Board } from '../../emulator/boards.ts';
import type { RegisterSyntax } from './annotations/parse.ts';
import type { Assembly, Directives } from './assembly.ts';
import type { AssemblySymbol, Expression } from './expressions/symbols.ts';
import type { SectionBuilder } from './sections/section.ts';
import type { Cursor } from './text/cursor.ts';
import type { Spot } from './text/line.ts';
import type { Punctuation } from './text/scan.ts';

export interface Dialect {
  readonly punctuation: Punctuation;
  /** The size of `.word`. */
  readonly wordBytes: 2 | 4;
  /** What `.align` pads to when it is given no power of two, or 0. */
  readonly defaultAlignment: number;
  /** Turns the zeros that pad code into instructions that do nothing. */
  readonly fillWithNops: (padding: Uint8Array, board: Board) => void;
  /** A section's size is rounded up to a multiple of this. */
  readonly sizeMultiple: (section: SectionBuilder) => number;
  /** Reads one item of `.byte`, `.word` or the like. */
  readonly readDatum: (cursor: Cursor, byteCount: number, assembly: Assembly) => Datum;
  /** The relocations that store an address, by size in bytes, and its distance from the datum in four. */
  readonly dataRelocations: Readonly<Record<number | 'relative', string>>;
  readonly start: (assembly: Assembly) => InstructionAssembler;
}

/** An expression, perhaps inside a modifier such as `lo8(…)` or `:lower16:`. */
export interface Datum {
  readonly expression: Expression;
  readonly modifier?: Modifier;
}

export interface Modifier {
  /** For a value that the assembler knows. */
  readonly apply: (value: bigint) => bigint;
  /** For an address, which only the linker knows, and for an address with a minus sign. */
  readonly relocation?: string;
  readonly negatedRelocation?: string;
}

/** The instruction set's own state while one file is assembled. */
export interface InstructionAssembler {
  readonly directives: Directives;
  readonly registers: RegisterSyntax;
  /** Takes a statement that is not a directive, an assignment or a macro call. `name` was its first word. */
  statement(name: string, cursor: Cursor, spot: Spot): void;
  noteLabel?(label: AssemblySymbol): void;
  /** Called after the last statement. */
  finish?(): void;
}
