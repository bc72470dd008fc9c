// The shape of the encoding tables. The assembler and disassembler read the rows directly, and the build turns
// them into the emulator's decoders.

import type { Feature } from './features.ts';
import type { Rule } from './rules.ts';

/** Values by field name. */
export type FieldValues = Readonly<Record<string, number>>;

/** One way to encode an instruction: one diagram of the manual, or one spelling of it. */
export interface Encoding {
  /** Names the semantics, which several encodings may share. */
  readonly op: string;
  /**
   * The mnemonic and operands. A field's name stands for its value, and `{…}` among the operands may be left out,
   * which makes its fields 0. Each instruction set's `fields.ts` explains its own marks.
   */
  readonly syntax: string;
  /**
   * Most significant bit first, and first halfword first: fixed bits, `name` for one bit, `name:4` for a whole
   * field, and `name[10:8]` or `name[11]` for part of one. Bits of a field that appear nowhere are 0, and bits that
   * appear twice must agree.
   */
  readonly bits: string;
  /** Fields that this encoding fixes without spelling them out. */
  readonly implies?: FieldValues;
  /** Where one fails, the bits belong to another row or have no defined meaning. */
  readonly rules?: readonly Rule[];
  readonly needs: Feature;
  readonly help: string;
}

export interface Field<Kind extends string = string> {
  /** How the assembler reads it and the disassembler writes it. */
  readonly kind: Kind;
  /** Two's complement, with the highest encoded bit as its sign. */
  readonly signed?: boolean;
  /** Added to the encoded bits to give the value. */
  readonly bias?: number;
  /** The members of the emulator's decoded instruction that receive it. By default, the one of its own name. */
  readonly into?: readonly string[];
}

export interface EncodingTable<Kind extends string = string> {
  readonly fields: Readonly<Record<string, Field<Kind>>>;
  /** Where several rows accept the same bits, the first is the spelling to show. */
  readonly encodings: readonly Encoding[];
}

export type Row = Omit<Encoding, 'op' | 'help'>;

/** The rows of one instruction, which share their meaning and their help. */
export function instruction(op: string, help: string, rows: readonly Row[]): Encoding[] {
  return rows.map((row) => ({ op, help, ...row }));
}
