// Extension, bit fields, saturation and reversal (ARMv7-M manual, A5.2.5, A5.3.3, A5.3.12 and A5.3.15).

import { instruction, type Encoding, type Row } from '../encoding.ts';
import { rule } from '../rules.ts';
import { narrow, SHIFTS, wide } from './fields.ts';

function extension(name: string, narrowOpcode: string, opcode: string, help: string): Encoding[] {
  const implies = { bytes: name.endsWith('b') ? 1 : 2, is_signed: Number(name.startsWith('s')) };
  return instruction('extend', help, [
    narrow(`${name}{c} rd, rm`, `10110010 ${narrowOpcode} rm:3 rd:3`, { implies }),
    wide(`${name}{c} rd, rm{, ror #amount}`, `111110100 ${opcode} 1111 1111 rd:4 10 amount[4:3] rm:4`, { implies }),
  ]);
}

function extraction(name: string, opcode: string): Row {
  return wide(`${name}{c} rd, rn, #lsb, #width`, `11110011 ${opcode} rn:4 0 lsb[4:2] rd:4 lsb[1:0] 0 width:5`, {
    implies: { is_signed: Number(name.startsWith('s')) },
    rules: [rule([['lsb', '+', 'width'], '<=', 32], 'the field must end at or below bit 31')],
  });
}

function saturation(name: string, opcode: string, width: string): Row[] {
  const bits = (right: string): string =>
    `11110011 ${opcode} ${right} 0 rn:4 0 amount[4:2] rd:4 amount[1:0] 0 ${width}:5`;
  const is_signed = Number(name.startsWith('s'));
  return [
    wide(`${name}{c} rd, #${width}, rn{, lsl #amount}`, bits('0'), { implies: { is_signed } }),
    wide(`${name}{c} rd, #${width}, rn, asr #amount`, bits('1'), {
      implies: { is_signed, shift: SHIFTS.indexOf('asr') },
      rules: [rule(['amount', '!=', 0], 'the amount must be 1 to 31')],
    }),
  ];
}

/** These encodings hold rm twice. */
const wideUnary = (name: string, group: string, opcode: string): Row =>
  wide(`${name}{c} rd, rm`, `1111101010 ${group} rm:4 1111 rd:4 10 ${opcode} rm:4`);

const reversal = (name: string, opcode: string): Row[] => [
  narrow(`${name}{c} rd, rm`, `10111010 ${opcode} rm:3 rd:3`),
  wideUnary(name, '01', opcode),
];

const NOT_EMPTY = { rules: [rule(['lsb', '<=', 'msb'], 'the field must be at least one bit wide')] };

export const BIT_FIELDS: readonly Encoding[] = [
  ...extension('sxth', '00', '000', 'Takes a halfword and copies its sign upwards.'),
  ...extension('sxtb', '01', '100', 'Takes a byte and copies its sign upwards.'),
  ...extension('uxth', '10', '001', 'Takes a halfword and clears the bits above it.'),
  ...extension('uxtb', '11', '101', 'Takes a byte and clears the bits above it.'),
  ...instruction('extract', 'Takes a field, by its lowest bit and width, as a signed number.', [
    extraction('sbfx', '0100'),
  ]),
  ...instruction('extract', 'Takes a field, by its lowest bit and width, as an unsigned number.', [
    extraction('ubfx', '1100'),
  ]),
  ...instruction('insert', 'Replaces a field of rd with the low bits of rn.', [
    wide('bfi{c} rd, rn, #lsb, #msb', '111100110110 rn:4 0 lsb[4:2] rd:4 lsb[1:0] 0 msb:5', NOT_EMPTY),
  ]),
  ...instruction('insert', 'Clears a field of rd.', [
    wide('bfc{c} rd, #lsb, #msb', '111100110110 1111 0 lsb[4:2] rd:4 lsb[1:0] 0 msb:5', NOT_EMPTY),
  ]),
  ...instruction('saturate', 'Clamps to a signed number of that many bits.', saturation('ssat', '00', 'width')),
  ...instruction(
    'saturate',
    'Clamps to an unsigned number of that many bits.',
    saturation('usat', '10', 'unsigned_width'),
  ),
  ...instruction('rev', 'Reverses the order of the four bytes.', reversal('rev', '00')),
  ...instruction('rev16', 'Swaps the two bytes of each halfword.', reversal('rev16', '01')),
  ...instruction('revsh', 'Swaps the two low bytes and copies their sign upwards.', reversal('revsh', '11')),
  ...instruction('rbit', 'Reverses the order of all 32 bits.', [wideUnary('rbit', '01', '10')]),
  ...instruction('clz', 'Counts the zeros above the highest set bit.', [wideUnary('clz', '11', '00')]),
];
