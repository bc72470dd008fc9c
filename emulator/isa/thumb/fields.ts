// The fields of Thumb encodings, named as in the ARMv7-M Architecture Reference Manual.
//
// Marks in a row's syntax:
//   {c}   takes an IT block's condition; a row without it may not stand in an IT block
//   {s}   an optional `s`, which the field `s` encodes
//   {S}   sets the flags outside an IT block, where it is written with `s`, and not inside one
//   #±imm a sign that the field `add` encodes, so that -0 differs from 0
// A type such as `.f32` is part of the mnemonic, and follows the condition.
// Any row may be written with `.n` if it has 16 bits, or `.w` if it has 32.

import type { Field, Row } from '../encoding.ts';
import { rule, type Rule } from '../rules.ts';

export const SP = 13;
export const LR = 14;
export const PC = 15;

/** Values of the field `shift`. With an amount of 0, `lsr` and `asr` shift by 32, and `ror` is `rrx`. */
export const SHIFTS = ['lsl', 'lsr', 'asr', 'ror'] as const;

/** Values of the field `cond`. */
export const CONDITIONS = 'eq ne cs cc mi pl vs vc hi ls ge lt gt le al'.split(' ');

/** Values of the field `special`. */
export const SPECIAL_REGISTERS = {
  apsr: 0,
  iapsr: 1,
  eapsr: 2,
  xpsr: 3,
  ipsr: 5,
  epsr: 6,
  iepsr: 7,
  msp: 8,
  psp: 9,
  primask: 16,
  basepri: 17,
  basepri_max: 18,
  faultmask: 19,
  control: 20,
} as const;

export type ThumbOperandKind =
  | 'register'
  | 'number'
  /** Twelve bits that stand for a byte, repeated or rotated. */
  | 'modified-immediate'
  /** 1 to 32, with 32 encoded as 0. */
  | 'right-shift-amount'
  /** One of `SHIFTS`, written together with the field `amount`. */
  | 'shift'
  /** The highest bit of a bit field, written as its width: msb - lsb + 1. */
  | 'highest-bit'
  /** A distance in bytes from the instruction's address plus 4. */
  | 'label'
  /** A label whose bits 23 and 22 are stored inverted when it is not negative. */
  | 'far-label'
  /** A bit for each register. */
  | 'register-list'
  | 'condition'
  /** The `t` and `e` after `it`, relative to the condition's lowest bit and ended by a 1. */
  | 'it-mask'
  | 'special-register'
  /** A view of the xPSR in bits 1 and 0, whose GE flags are written. With bit 2, so are the other flags. */
  | 'ge-flags'
  /** `i` (2), `f` (1) or both. */
  | 'interrupt-masks'
  /** `sy` (15), or a number. */
  | 'barrier-option'
  | 'single-register'
  /** The one after `sm`, which is written but not encoded. */
  | 'next-single-register'
  /** Numbered as the single register that is its low half. */
  | 'double-register'
  /** Half of a double register, numbered as the single register that it is. */
  | 'double-half'
  /** Consecutive registers: 256 times the number of the first single register, plus the number of words. */
  | 'single-list'
  | 'double-list'
  /** A sign, three bits of exponent and four of fraction. */
  | 'float-immediate'
  /** The integer bits of a fixed-point number, written as its fraction bits. */
  | 'integer-bits'
  /** Not an operand: it shows in the mnemonic or the punctuation. */
  | 'switch';

const REGISTER = { kind: 'register' } as const;
const SINGLE = { kind: 'single-register' } as const;
const NUMBER = { kind: 'number' } as const;
const SWITCH = { kind: 'switch' } as const;

export const FIELDS: Readonly<Record<string, Field<ThumbOperandKind>>> = {
  rd: REGISTER,
  rn: REGISTER,
  rm: REGISTER,
  ra: REGISTER,
  rt: REGISTER,
  rt2: REGISTER,
  rd_lo: REGISTER,
  rd_hi: REGISTER,
  rdn: { kind: 'register', into: ['rd', 'rn'] },
  rdm: { kind: 'register', into: ['rd', 'rm'] },
  list: { kind: 'register-list' },

  sd: SINGLE,
  sn: SINGLE,
  sm: SINGLE,
  sdn: { kind: 'single-register', into: ['sd', 'sn'] },
  sm2: { kind: 'next-single-register', into: ['sm'] },
  dd: { kind: 'double-register', into: ['sd'] },
  dm: { kind: 'double-register', into: ['sm'] },
  half: { kind: 'double-half', into: ['sm'] },
  single_list: { kind: 'single-list', into: ['float_list'] },
  double_list: { kind: 'double-list', into: ['float_list'] },
  real: { kind: 'float-immediate', into: ['imm'] },
  fraction: { kind: 'integer-bits', into: ['width'] },

  imm: NUMBER,
  constant: { kind: 'modified-immediate' },
  shift: { kind: 'shift' },
  amount: NUMBER,
  right_amount: { kind: 'right-shift-amount', into: ['amount'] },
  lsb: NUMBER,
  msb: { kind: 'highest-bit' },
  width: { kind: 'number', bias: 1 },
  unsigned_width: { kind: 'number', into: ['width'] },

  label: { kind: 'label', signed: true },
  forward_label: { kind: 'label', into: ['label'] },
  far_label: { kind: 'far-label', signed: true },
  cond: { kind: 'condition' },
  mask: { kind: 'it-mask' },
  special: { kind: 'special-register' },
  flags: { kind: 'ge-flags', into: ['special'] },
  interrupts: { kind: 'interrupt-masks' },
  option: { kind: 'barrier-option', into: ['imm'] },

  s: SWITCH,
  s_outside_it: SWITCH,
  add: SWITCH,
  writeback: SWITCH,
  post_index: SWITCH,
  /** Bytes moved or extended. */
  bytes: SWITCH,
  is_signed: SWITCH,
  /** Which halfword of rn and of rm is taken, or taken first. */
  n_top: SWITCH,
  m_top: SWITCH,
  /** A bit for each lane, or for the one operation. */
  subtracts: SWITCH,
  doubles: SWITCH,
  rounds: SWITCH,
};

interface RowDetails extends Partial<Pick<Row, 'implies' | 'rules' | 'needs'>> {
  /** A four-bit register field may be neither sp nor pc, unless it is listed here. */
  readonly allows?: Readonly<Record<string, readonly number[]>>;
}

function registerRules(bits: string, allows: RowDetails['allows'] = {}): Rule[] {
  const fourBitFields = new Set(Array.from(bits.matchAll(/([a-z]\w*)(?::4|\[3\])/g), (match) => match[1]!));
  return [...fourBitFields]
    .filter((name) => FIELDS[name]!.kind === 'register')
    .flatMap((name) =>
      [SP, PC]
        .filter((register) => !allows[name]?.includes(register))
        .map((register) => rule([name, '!=', register], `${register === SP ? 'sp' : 'pc'} may not be used as ${name}`)),
    );
}

function row(syntax: string, bits: string, needs: Row['needs'], details: RowDetails): Row {
  const { allows, rules = [], implies, ...overrides } = details;
  return {
    syntax,
    bits,
    needs,
    implies: { ...(syntax.includes('{S}') && { s_outside_it: 1 }), ...implies },
    rules: [...registerRules(bits, allows), ...rules],
    ...overrides,
  };
}

/** A 16-bit encoding. Nearly all of them are in Armv6-M. */
export function narrow(syntax: string, bits: string, details: RowDetails = {}): Row {
  return row(syntax, bits, 'armv6m', details);
}

/** A 32-bit encoding. Nearly all of them came with Armv7-M. */
export function wide(syntax: string, bits: string, details: RowDetails = {}): Row {
  return row(syntax, bits, 'armv7m', details);
}

/** An encoding of the DSP extension. All of them have 32 bits. */
export function dsp(syntax: string, bits: string, details: RowDetails = {}): Row {
  return row(syntax, bits, 'dsp', details);
}

/** An encoding of the single-precision floating-point extension, FPv4-SP. All of them have 32 bits. */
export function float(syntax: string, bits: string, details: RowDetails = {}): Row {
  return row(syntax, bits, 'fpu', details);
}
