// Multiplication and division (ARMv7-M manual, A5.3.16 and A5.3.17).

import { instruction, type Encoding } from '../encoding.ts';
import { different, type Rule } from '../rules.ts';
import { narrow, wide } from './fields.ts';

export const TWO_HALVES: Rule = different('rd_lo', 'rd_hi', 'the two halves of the result need different registers');

function longMultiply(name: string, opcode: string, help: string): Encoding[] {
  return instruction(name.endsWith('mull') ? 'multiply_long' : 'multiply_accumulate_long', help, [
    wide(`${name}{c} rd_lo, rd_hi, rn, rm`, `111110111 ${opcode} rn:4 rd_lo:4 rd_hi:4 0000 rm:4`, {
      implies: { is_signed: Number(name.startsWith('s')) },
      rules: [TWO_HALVES],
    }),
  ]);
}

export const MULTIPLY: readonly Encoding[] = [
  ...instruction('mul', 'Multiplies, keeping the low 32 bits.', [
    narrow('mul{S}{c} rdm, rn, rdm', '0100001101 rn:3 rdm:3'),
    wide('mul{c} rd, rn, rm', '111110110000 rn:4 1111 rd:4 0000 rm:4'),
  ]),
  ...instruction('mla', 'Adds the product of rn and rm to ra, keeping the low 32 bits.', [
    wide('mla{c} rd, rn, rm, ra', '111110110000 rn:4 ra:4 rd:4 0000 rm:4'),
  ]),
  ...instruction('mls', 'Subtracts the product of rn and rm from ra, keeping the low 32 bits.', [
    wide('mls{c} rd, rn, rm, ra', '111110110000 rn:4 ra:4 rd:4 0001 rm:4'),
  ]),
  ...longMultiply('smull', '000', 'Puts the signed 64-bit product of rn and rm in rd_hi:rd_lo.'),
  ...longMultiply('umull', '010', 'Puts the unsigned 64-bit product of rn and rm in rd_hi:rd_lo.'),
  ...longMultiply('smlal', '100', 'Adds the signed 64-bit product of rn and rm to rd_hi:rd_lo.'),
  ...longMultiply('umlal', '110', 'Adds the unsigned 64-bit product of rn and rm to rd_hi:rd_lo.'),
  ...instruction('divide', 'Divides signed values, rounding towards zero. Dividing by zero gives zero.', [
    wide('sdiv{c} rd, rn, rm', '111110111001 rn:4 1111 rd:4 1111 rm:4', { implies: { is_signed: 1 } }),
  ]),
  ...instruction('divide', 'Divides unsigned values, rounding down. Dividing by zero gives zero.', [
    wide('udiv{c} rd, rn, rm', '111110111011 rn:4 1111 rd:4 1111 rm:4'),
  ]),
];
