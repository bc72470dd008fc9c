// Relocations of AVR code, as GNU's tools define them. Symbols count bytes, while the program counter counts words.

import { AVR_DATA_SPACE } from '../../../emulator/boards.ts';
import { bitField, dataField, NO_FIELD, type Field } from './field.ts';
import { branchReach, OFFSET, VALUE, type Formula, type RelocationType } from './type.ts';

const NEGATED: Formula = { noun: 'negated value of', compute: ({ S, A }) => -(S + A) };
/** From the next instruction. GNU ld lets `rjmp` wrap round only on chips with at most 8 KiB, and we have none. */
const BRANCH_OFFSET: Formula = { ...OFFSET, compute: ({ S, A, P }) => S + A - (P + 2) };
/** A small operand that may be an address in RAM, which the program knows without `AVR_DATA_SPACE`. */
const OPERAND: Formula = {
  ...VALUE,
  compute: ({ S, A }) => (S + A >= AVR_DATA_SPACE && S + A <= AVR_DATA_SPACE + 0xffff ? S + A - AVR_DATA_SPACE : S + A),
};

const ldi = (droppedBits: number): Field => bitField('....aaaa....aaaa', droppedBits);
const CALL = bitField('.......aaaaa...a aaaaaaaaaaaaaaaa', 1);

/** `pm()`: the address of a word of program memory. */
const PM = { formula: VALUE, multipleOf: 2 };
const PM_NEGATED = { formula: NEGATED, multipleOf: 2 };
/** `gs()`: the same, but in 16 bits. GNU ld reaches further by generating a stub. */
const GS = {
  ...PM,
  range: [0, 0x1fffe],
  advice: 'a gs() target above 128 KiB needs a stub, which this linker does not generate',
} as const;
/** The assembler has written the difference already, and only relaxation could change it. */
const DIFFERENCE = { formula: VALUE, field: NO_FIELD };

export const AVR_RELOCATIONS: Readonly<Record<string, RelocationType>> = {
  R_AVR_NONE: { number: 0, formula: VALUE, field: NO_FIELD },
  R_AVR_32: { number: 1, formula: VALUE, field: dataField(32) },
  R_AVR_32_PCREL: { number: 36, formula: OFFSET, field: dataField(32) },
  R_AVR_16: { number: 4, formula: VALUE, field: dataField(16) },
  R_AVR_16_PM: { number: 5, ...GS, field: dataField(16, 1) },
  R_AVR_8: { number: 26, formula: OPERAND, field: dataField(8), range: [-128, 255] },
  R_AVR_8_LO8: { number: 27, formula: VALUE, field: dataField(8) },
  R_AVR_8_HI8: { number: 28, formula: VALUE, field: dataField(8, 8) },
  R_AVR_8_HLO8: { number: 29, formula: VALUE, field: dataField(8, 16) },
  R_AVR_DIFF8: { number: 30, ...DIFFERENCE },
  R_AVR_DIFF16: { number: 31, ...DIFFERENCE },
  R_AVR_DIFF32: { number: 32, ...DIFFERENCE },

  R_AVR_7_PCREL: { number: 2, formula: BRANCH_OFFSET, field: bitField('......aaaaaaa...', 1), ...branchReach(8) },
  R_AVR_13_PCREL: { number: 3, formula: BRANCH_OFFSET, field: bitField('....aaaaaaaaaaaa', 1), ...branchReach(13) },
  R_AVR_CALL: { number: 18, ...PM, field: CALL, range: [0, 0x7ffffe] },

  R_AVR_LDI: { number: 19, formula: OPERAND, field: ldi(0), range: [-128, 255] },
  R_AVR_6: { number: 20, formula: OPERAND, field: bitField('..a.aa.......aaa'), range: [0, 63] },
  R_AVR_6_ADIW: { number: 21, formula: OPERAND, field: bitField('........aa..aaaa'), range: [0, 63] },
  R_AVR_PORT6: { number: 34, formula: OPERAND, field: bitField('.....aa.....aaaa'), range: [0, 63] },
  R_AVR_PORT5: { number: 35, formula: OPERAND, field: bitField('........aaaaa...'), range: [0, 31] },

  R_AVR_LO8_LDI: { number: 6, formula: VALUE, field: ldi(0) },
  R_AVR_HI8_LDI: { number: 7, formula: VALUE, field: ldi(8) },
  R_AVR_HH8_LDI: { number: 8, formula: VALUE, field: ldi(16) },
  R_AVR_MS8_LDI: { number: 22, formula: VALUE, field: ldi(24) },
  R_AVR_LO8_LDI_NEG: { number: 9, formula: NEGATED, field: ldi(0) },
  R_AVR_HI8_LDI_NEG: { number: 10, formula: NEGATED, field: ldi(8) },
  R_AVR_HH8_LDI_NEG: { number: 11, formula: NEGATED, field: ldi(16) },
  R_AVR_MS8_LDI_NEG: { number: 23, formula: NEGATED, field: ldi(24) },
  R_AVR_LO8_LDI_PM: { number: 12, ...PM, field: ldi(1) },
  R_AVR_HI8_LDI_PM: { number: 13, ...PM, field: ldi(9) },
  R_AVR_HH8_LDI_PM: { number: 14, ...PM, field: ldi(17) },
  R_AVR_LO8_LDI_PM_NEG: { number: 15, ...PM_NEGATED, field: ldi(1) },
  R_AVR_HI8_LDI_PM_NEG: { number: 16, ...PM_NEGATED, field: ldi(9) },
  R_AVR_HH8_LDI_PM_NEG: { number: 17, ...PM_NEGATED, field: ldi(17) },
  R_AVR_LO8_LDI_GS: { number: 24, ...GS, field: ldi(1) },
  R_AVR_HI8_LDI_GS: { number: 25, ...GS, field: ldi(9) },
};

/** Known only so that a refusal can name it. It belongs to the reduced tinyAVR core. */
export const UNSUPPORTED_AVR_RELOCATIONS: Readonly<Record<string, number>> = { R_AVR_LDS_STS_16: 33 };
