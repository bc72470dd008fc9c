// The fields of AVR encodings, after the AVR Instruction Set Manual. X, Y and Z in a row's syntax stand for themselves.

import type { Field, Row } from '../encoding.ts';

/** The low register of each pointer. */
export const POINTERS = { X: 26, Y: 28, Z: 30 } as const;

export type AvrOperandKind =
  | 'register'
  | 'number'
  /** Eight bits, written signed or unsigned. */
  | 'byte'
  | 'data-address'
  /** A byte address in flash. */
  | 'code-address'
  /** A distance in bytes from the next instruction. */
  | 'label'
  /** Not an operand: it shows in the mnemonic or the punctuation. */
  | 'switch';

const NUMBER = { kind: 'number' } as const;
const SWITCH = { kind: 'switch' } as const;

export const FIELDS: Readonly<Record<string, Field<AvrOperandKind>>> = {
  rd: { kind: 'register' },
  rr: { kind: 'register' },
  rdr: { kind: 'register', into: ['rd', 'rr'] },
  rd16: { kind: 'register', bias: 16, into: ['rd'] },
  rr16: { kind: 'register', bias: 16, into: ['rr'] },
  rd24: { kind: 'register', bias: 24, into: ['rd'] },

  byte: { kind: 'byte', into: ['imm'] },
  imm: NUMBER,
  displacement: NUMBER,
  port: NUMBER,
  bit: NUMBER,
  address: { kind: 'data-address' },
  target: { kind: 'code-address' },
  label: { kind: 'label', signed: true },

  /** One of `POINTERS`. */
  pointer: SWITCH,
  post_increment: SWITCH,
  pre_decrement: SWITCH,
  /** The address has a third byte, from RAMPZ or EIND. */
  extended: SWITCH,
  /** The bit is being set, or tested for being set. */
  is_set: SWITCH,
  rd_signed: SWITCH,
  rr_signed: SWITCH,
  fractional: SWITCH,
};

export function row(syntax: string, bits: string, details: Partial<Row> = {}): Row {
  return { syntax, bits, needs: 'avr', ...details };
}
