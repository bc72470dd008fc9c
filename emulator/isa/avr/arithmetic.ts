// Arithmetic, logic and bit operations.

import { instruction, type Encoding, type FieldValues, type Row } from '../encoding.ts';
import { row } from './fields.ts';

const twoRegisters = (name: string, opcode: string): Row => row(`${name} rd, rr`, `${opcode} rr[4] rd:5 rr[3:0]`);
const sameRegister = (name: string, opcode: string): Row => row(`${name} rdr`, `${opcode} rdr[4] rdr:5 rdr[3:0]`);
const withByte = (name: string, opcode: string): Row =>
  row(`${name} rd16, byte`, `${opcode} byte[7:4] rd16:4 byte[3:0]`);
const oneRegister = (name: string, opcode: string): Row => row(`${name} rd`, `1001010 rd:5 ${opcode}`);
const onWord = (name: string, opcode: string): Row => row(`${name} rd24, imm`, `${opcode} imm[5:4] rd24[2:1] imm[3:0]`);

const multiplyFromR16 = (name: string, high: number, low: number, implies: FieldValues): Row =>
  row(`${name} rd16, rr16`, `00000011 ${high} rd16:3 ${low} rr16:3`, { implies });

export const ARITHMETIC: readonly Encoding[] = [
  ...instruction('add', 'Shifts left by one bit, into the carry flag.', [sameRegister('lsl', '000011')]),
  ...instruction('adc', 'Rotates left by one bit, through the carry flag.', [sameRegister('rol', '000111')]),
  ...instruction('bitwise_and', 'Sets the flags from a register.', [sameRegister('tst', '001000')]),
  ...instruction('eor', 'Makes a register zero, and keeps the carry flag.', [sameRegister('clr', '001001')]),

  ...instruction('add', 'Adds two bytes.', [twoRegisters('add', '000011')]),
  ...instruction('adc', 'Adds two bytes and the carry flag.', [twoRegisters('adc', '000111')]),
  ...instruction('sub', 'Subtracts the second byte from the first.', [
    twoRegisters('sub', '000110'),
    withByte('subi', '0101'),
  ]),
  ...instruction('sbc', 'Subtracts the second byte and the carry flag from the first.', [
    twoRegisters('sbc', '000010'),
    withByte('sbci', '0100'),
  ]),
  ...instruction('cp', 'Sets the flags as subtracting would.', [twoRegisters('cp', '000101'), withByte('cpi', '0011')]),
  ...instruction('cpc', 'Sets the flags as SBC would.', [twoRegisters('cpc', '000001')]),
  ...instruction('adiw', 'Adds 0 to 63 to a pair of registers.', [onWord('adiw', '10010110')]),
  ...instruction('sbiw', 'Subtracts 0 to 63 from a pair of registers.', [onWord('sbiw', '10010111')]),
  ...instruction('neg', 'Negates a byte.', [oneRegister('neg', '0001')]),
  ...instruction('inc', 'Adds one, and keeps the carry flag.', [oneRegister('inc', '0011')]),
  ...instruction('dec', 'Subtracts one, and keeps the carry flag.', [oneRegister('dec', '1010')]),

  ...instruction('bitwise_and', 'Keeps the bits that are set in both bytes.', [
    twoRegisters('and', '001000'),
    withByte('andi', '0111'),
  ]),
  ...instruction('bitwise_or', 'Keeps the bits that are set in either byte.', [
    twoRegisters('or', '001010'),
    withByte('ori', '0110'),
  ]),
  ...instruction('eor', 'Keeps the bits in which the two bytes differ.', [twoRegisters('eor', '001001')]),
  ...instruction('com', 'Inverts every bit.', [oneRegister('com', '0000')]),
  ...instruction('swap', 'Swaps the two halves of a byte.', [oneRegister('swap', '0010')]),
  ...instruction('asr', 'Shifts right by one bit, copying the sign.', [oneRegister('asr', '0101')]),
  ...instruction('lsr', 'Shifts right by one bit, into the carry flag.', [oneRegister('lsr', '0110')]),
  ...instruction('ror', 'Rotates right by one bit, through the carry flag.', [oneRegister('ror', '0111')]),
  ...instruction('bst', 'Copies a bit of a register to the T flag.', [row('bst rd, bit', '1111101 rd:5 0 bit:3')]),
  ...instruction('bld', 'Copies the T flag to a bit of a register.', [row('bld rd, bit', '1111100 rd:5 0 bit:3')]),

  ...instruction('mov', 'Copies a byte into a register.', [twoRegisters('mov', '001011'), withByte('ldi', '1110')]),
  ...instruction('movw', 'Copies a pair of registers.', [row('movw rd, rr', '00000001 rd[4:1] rr[4:1]')]),

  ...instruction('mul', 'Puts the product of two unsigned bytes in r1:r0.', [twoRegisters('mul', '100111')]),
  ...instruction('mul', 'Puts the product of two signed bytes in r1:r0.', [
    row('muls rd16, rr16', '00000010 rd16:4 rr16:4', { implies: { rd_signed: 1, rr_signed: 1 } }),
  ]),
  ...instruction('mul', 'Puts the product of a signed and an unsigned byte in r1:r0, and its sign in the carry flag.', [
    multiplyFromR16('mulsu', 0, 0, { rd_signed: 1 }),
  ]),
  ...instruction('mul', 'Multiplies two fractions: puts twice the product in r1:r0.', [
    multiplyFromR16('fmul', 0, 1, { fractional: 1 }),
    multiplyFromR16('fmuls', 1, 0, { fractional: 1, rd_signed: 1, rr_signed: 1 }),
    multiplyFromR16('fmulsu', 1, 1, { fractional: 1, rd_signed: 1 }),
  ]),
];
