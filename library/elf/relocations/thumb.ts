// Relocations of Thumb code, from "ELF for the Arm Architecture".

import type { Board } from '../../../emulator/boards.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';
import { bitField, dataField, NO_FIELD, recoded, type Field } from './field.ts';
import { branchReach, OFFSET, VALUE, type Formula, type RelocationType } from './type.ts';

const POINTER: Formula = { ...VALUE, compute: ({ S, A, T }) => (S + A) | T };
const HIGH_HALF: Formula = { ...VALUE, compute: ({ S, A }) => (S + A) >> 16 };
const POINTER_OFFSET: Formula = { ...OFFSET, compute: ({ S, A, T, P }) => ((S + A) | T) - P };
// Literal loads and `adr` round the program counter down to a word.
const LITERAL_OFFSET: Formula = { ...OFFSET, compute: ({ S, A, P }) => S + A - (P & ~3) };
const ADR_OFFSET: Formula = { ...OFFSET, compute: ({ S, A, T, P }) => ((S + A) | T) - (P & ~3) };

const MOVE_WIDE = bitField('.....b......aaaa .ccc....dddddddd');
const B_NARROW = bitField('.....aaaaaaaaaaa', 1);
const B_NARROW_CONDITIONAL = bitField('........aaaaaaaa', 1);
const B_WIDE_CONDITIONAL = bitField('.....a....dddddd ..c.beeeeeeeeeee', 1);
const B_WIDE = recoded(bitField('.....adddddddddd ..b.ceeeeeeeeeee', 1), flipJBits, flipJBits);
const CBZ = forwardOnly(bitField('......a.bbbbb...', 1), 0x7f);
const LDR_NARROW = forwardOnly(bitField('........aaaaaaaa', 2), 0x3ff);
const LDR_WIDE = signAndMagnitude(bitField('........a....... ....bbbbbbbbbbbb'), { plus: 0b1, minus: 0b0 });
const ADR_WIDE = signAndMagnitude(bitField('.....b..a.a..... .ccc....dddddddd'), { plus: 0b00, minus: 0b11 });

/**
 * The ABI has a call to a missing weak function do nothing, as address 0 may be out of reach. Armv6-M has no `nop.w`,
 * so there it becomes a branch over a `nop`.
 */
const doNothing = (board: Board): number[] =>
  featuresOf(board).includes('armv7m') ? [0xaf, 0xf3, 0x00, 0x80] : [0x00, 0xe0, 0x00, 0xbf];
const LONG_BRANCH = { formula: OFFSET, field: B_WIDE, ...branchReach(25), withoutTarget: doNothing };

export const THUMB_RELOCATIONS: Readonly<Record<string, RelocationType>> = {
  R_ARM_NONE: { number: 0, formula: VALUE, field: NO_FIELD },
  R_ARM_ABS32: { number: 2, formula: POINTER, field: dataField(32) },
  R_ARM_ABS16: { number: 5, formula: VALUE, field: dataField(16), range: [-0x8000, 0xffff] },
  R_ARM_ABS8: { number: 8, formula: VALUE, field: dataField(8), range: [-0x80, 0xff] },
  R_ARM_TARGET1: { number: 38, formula: POINTER, field: dataField(32) },
  R_ARM_REL32: { number: 3, formula: POINTER_OFFSET, field: dataField(32) },
  R_ARM_PREL31: {
    number: 42,
    formula: POINTER_OFFSET,
    field: bitField('.'.padEnd(32, 'a')),
    range: [-0x40000000, 0x3fffffff],
  },

  R_ARM_THM_CALL: { number: 10, ...LONG_BRANCH },
  R_ARM_THM_JUMP24: { number: 30, ...LONG_BRANCH },
  R_ARM_THM_JUMP19: { number: 51, formula: OFFSET, field: B_WIDE_CONDITIONAL, ...branchReach(21) },
  R_ARM_THM_JUMP11: { number: 102, formula: OFFSET, field: B_NARROW, ...branchReach(12) },
  R_ARM_THM_JUMP8: { number: 103, formula: OFFSET, field: B_NARROW_CONDITIONAL, ...branchReach(9) },
  R_ARM_THM_JUMP6: { number: 52, formula: OFFSET, field: CBZ, range: [0, 126], multipleOf: 2 },

  R_ARM_THM_MOVW_ABS_NC: { number: 47, formula: POINTER, field: MOVE_WIDE },
  R_ARM_THM_MOVT_ABS: { number: 48, formula: HIGH_HALF, field: MOVE_WIDE },
  R_ARM_THM_PC8: { number: 11, formula: LITERAL_OFFSET, field: LDR_NARROW, range: [0, 1020], multipleOf: 4 },
  R_ARM_THM_PC12: { number: 54, formula: LITERAL_OFFSET, field: LDR_WIDE, range: [-4095, 4095] },
  R_ARM_THM_ALU_PREL_11_0: { number: 53, formula: ADR_OFFSET, field: ADR_WIDE, range: [-4095, 4095] },
};

/** Known only so that a refusal can name them: those of Arm-state, position-independent and threaded code. */
export const UNSUPPORTED_THUMB_RELOCATIONS: Readonly<Record<string, number>> = {
  R_ARM_PC24: 1,
  R_ARM_ABS12: 6,
  R_ARM_THM_ABS5: 7,
  R_ARM_SBREL32: 9,
  R_ARM_GOTOFF32: 24,
  R_ARM_BASE_PREL: 25,
  R_ARM_GOT_BREL: 26,
  R_ARM_CALL: 28,
  R_ARM_JUMP24: 29,
  R_ARM_V4BX: 40,
  R_ARM_TARGET2: 41,
  R_ARM_MOVW_ABS_NC: 43,
  R_ARM_MOVT_ABS: 44,
  R_ARM_THM_MOVW_PREL_NC: 49,
  R_ARM_THM_MOVT_PREL: 50,
  R_ARM_GOT_PREL: 96,
  R_ARM_TLS_GD32: 104,
  R_ARM_TLS_IE32: 107,
  R_ARM_TLS_LE32: 108,
};

/** Bits 23 and 22 of a forward offset are stored inverted, as J1 and J2. */
function flipJBits(offset: number): number {
  return offset < 0 ? offset : offset ^ (0b11 << 22);
}

/** An unsigned offset. Its highest values stand for the addends down to -4, which it could not otherwise hold. */
function forwardOnly(field: Field, mask: number): Field {
  return { ...field, read: (bytes, offset) => ((field.read(bytes, offset) + 4) & mask) - 4 };
}

/** A 12-bit magnitude, below the bits that choose between adding and subtracting it. */
function signAndMagnitude(field: Field, { plus, minus }: { plus: number; minus: number }): Field {
  return recoded(
    field,
    (value) => ((value < 0 ? minus : plus) << 12) | Math.abs(value),
    (bits) => (((bits >> 12) & (plus | minus)) === plus ? bits & 0xfff : -(bits & 0xfff)),
  );
}
