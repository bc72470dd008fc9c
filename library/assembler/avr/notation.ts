// How each kind of AVR field is read from an operand and written back.

import { AVR_DATA_SPACE } from '../../../emulator/boards.ts';
import type { AvrOperandKind } from '../../../emulator/isa/avr/fields.ts';
import { AVR } from '../../../emulator/isa/avr/index.ts';
import { hex } from '../../hex.ts';
import { FormTable, splitSyntax } from '../instructions/forms.ts';
import { NUMBER, registerKind, writeDistance, type OperandKind } from '../instructions/operands.ts';
import { AVR_REGISTERS } from './registers.ts';

const KINDS: Readonly<Record<AvrOperandKind, OperandKind>> = {
  register: registerKind(AVR_REGISTERS.names),
  number: { shape: NUMBER, write: String },
  byte: {
    shape: NUMBER,
    // Far enough below zero for the negative and the inverse of any byte.
    read: ({ value }) => (value >= -256 && value <= 255 ? value & 0xff : undefined),
    write: String,
    allowed: () => 'a byte, from -256 to 255 (`lo8` and `hi8` take one out of a larger number)',
  },
  'data-address': {
    shape: NUMBER,
    noun: 'address',
    read: ({ value }) => (value >= AVR_DATA_SPACE ? value - AVR_DATA_SPACE : value),
    write: (address) => hex(address, 4),
  },
  'code-address': { shape: NUMBER, noun: 'address', write: (address) => hex(address) },
  label: { shape: NUMBER, noun: 'distance to the label', write: writeDistance },
  switch: { shape: '', write: String },
};

export const AVR_FORMS = new FormTable({
  table: AVR,
  kinds: KINDS,
  registerNames: AVR_REGISTERS.names,
  mnemonicsOf: (encoding) => ({ [splitSyntax(encoding).mnemonic]: {} }),
  spellingsOf: (own) => [own],
});
