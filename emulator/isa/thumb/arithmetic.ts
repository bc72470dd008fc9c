// Data processing: the operations that take a constant or a shifted register (ARMv7-M manual, A5.2.1 to A5.3.3).

import { instruction, type Encoding, type Row } from '../encoding.ts';
import { rule } from '../rules.ts';
import { narrow, PC, SHIFTS, SP, wide } from './fields.ts';

const constantBits = (opcode: string, s: string, rn: string, rd: string): string =>
  `11110 constant[11] 0 ${opcode} ${s} ${rn} 0 constant[10:8] ${rd} constant[7:0]`;
const registerBits = (opcode: string, s: string, rn: string, rd: string): string =>
  `1110101 ${opcode} ${s} ${rn} 0 amount[4:2] ${rd} amount[1:0] shift:2 rm:4`;
const twelveBitBits = (opcode: string, rn: string): string =>
  `11110 imm[11] 1 ${opcode} 0 ${rn} 0 imm[10:8] rd:4 imm[7:0]`;

const DEFINED_CONSTANT = rule(
  [[['constant', '&', 0xcff], '!=', 0], '||', ['constant', '==', 0]],
  'a repeated byte may not be zero',
);
const SP_ONLY_FROM_SP = rule([['rd', '!=', SP], '||', ['rn', '==', SP]], 'a result in sp must be computed from sp');
const SMALL_SHIFT_INTO_SP = rule(
  [['rd', '!=', SP], '||', [['shift', '==', 0], '&&', ['amount', '<=', 3]]],
  'a result in sp allows a shift of at most lsl #3',
);

function wideBinary(name: string, opcode: string): Row[] {
  return [
    wide(`${name}{s}{c} rd, rn, #constant`, constantBits(opcode, 's', 'rn:4', 'rd:4'), { rules: [DEFINED_CONSTANT] }),
    wide(`${name}{s}{c} rd, rn, rm{, shift}`, registerBits(opcode, 's', 'rn:4', 'rd:4')),
  ];
}

function binary(name: string, narrowOpcode: string, opcode: string): Row[] {
  return [narrow(`${name}{S}{c} rdn, rm`, `010000 ${narrowOpcode} rm:3 rdn:3`), ...wideBinary(name, opcode)];
}

/** `add` and `sub` also work on sp, and have a form with a plain 12-bit constant. */
function wideAdditive(name: string, opcode: string, twelveBitOpcode: string): Row[] {
  const allows = { rd: [SP], rn: [SP] };
  return [
    wide(`${name}{s}{c} rd, rn, #constant`, constantBits(opcode, 's', 'rn:4', 'rd:4'), {
      allows,
      rules: [DEFINED_CONSTANT, SP_ONLY_FROM_SP],
    }),
    wide(`${name}w{c} rd, rn, #imm`, twelveBitBits(twelveBitOpcode, 'rn:4'), { allows, rules: [SP_ONLY_FROM_SP] }),
    wide(`${name}{s}{c} rd, rn, rm{, shift}`, registerBits(opcode, 's', 'rn:4', 'rd:4'), {
      allows,
      rules: [SP_ONLY_FROM_SP, SMALL_SHIFT_INTO_SP],
    }),
  ];
}

/** The comparisons are other operations with the result thrown away. */
function wideComparison(name: string, opcode: string, rnMayBe: readonly number[] = []): Row[] {
  const details = { allows: { rn: rnMayBe }, implies: { s: 1 } };
  return [
    wide(`${name}{c} rn, #constant`, constantBits(opcode, '1', 'rn:4', '1111'), {
      ...details,
      rules: [DEFINED_CONSTANT],
    }),
    wide(`${name}{c} rn, rm{, shift}`, registerBits(opcode, '1', 'rn:4', '1111'), details),
  ];
}

const SETS_FLAGS = { implies: { s: 1 } };

const ADDITIONS: Encoding[] = [
  ...instruction('add', 'Adds two values.', [
    narrow('add{S}{c} rdn, #imm', '00110 rdn:3 imm:8'),
    narrow('add{S}{c} rd, rn, #imm', '0001110 imm:3 rn:3 rd:3'),
    narrow('add{S}{c} rd, rn, rm', '0001100 rm:3 rn:3 rd:3'),
    narrow('add{c} rdn, rm', '01000100 rdn[3] rm:4 rdn[2:0]', {
      allows: { rdn: [SP, PC], rm: [SP, PC] },
      rules: [rule([['rdn', '!=', PC], '||', ['rm', '!=', PC]], 'only one of the registers may be pc')],
    }),
    narrow('add{c} rd, sp, #imm', '10101 rd:3 imm[9:2]', { implies: { rn: SP } }),
    narrow('add{c} sp, #imm', '101100000 imm[8:2]', { implies: { rdn: SP } }),
    ...wideAdditive('add', '1000', '0000'),
  ]),
  ...instruction('sub', 'Subtracts the second value from the first.', [
    narrow('sub{S}{c} rdn, #imm', '00111 rdn:3 imm:8'),
    narrow('sub{S}{c} rd, rn, #imm', '0001111 imm:3 rn:3 rd:3'),
    narrow('sub{S}{c} rd, rn, rm', '0001101 rm:3 rn:3 rd:3'),
    narrow('sub{c} sp, #imm', '101100001 imm[8:2]', { implies: { rdn: SP } }),
    ...wideAdditive('sub', '1101', '0101'),
  ]),
  ...instruction('adr', 'Computes an address from the word-aligned program counter.', [
    narrow('add{c} rd, pc, #imm', '10100 rd:3 imm[9:2]', { implies: { add: 1 } }),
    wide('addw{c} rd, pc, #imm', twelveBitBits('0000', '1111'), { implies: { add: 1 } }),
    wide('subw{c} rd, pc, #imm', twelveBitBits('0101', '1111')),
  ]),
  ...instruction('adc', 'Adds two values and the carry flag.', binary('adc', '0101', '1010')),
  ...instruction(
    'sbc',
    'Subtracts, and takes one more away if the carry flag is clear.',
    binary('sbc', '0110', '1011'),
  ),
  ...instruction('rsb', 'Subtracts the first value from the second.', [
    narrow('rsb{S}{c} rd, rn, #0', '0100001001 rn:3 rd:3'),
    ...wideBinary('rsb', '1110'),
  ]),
  ...instruction('sub', 'Sets the flags as subtracting would, and keeps no result.', [
    narrow('cmp{c} rn, #imm', '00101 rn:3 imm:8', SETS_FLAGS),
    narrow('cmp{c} rn, rm', '0100001010 rm:3 rn:3', SETS_FLAGS),
    narrow('cmp{c} rn, rm', '01000101 rn[3] rm:4 rn[2:0]', {
      ...SETS_FLAGS,
      allows: { rn: [SP], rm: [SP] },
      rules: [rule([[7, '<', 'rn'], '||', [7, '<', 'rm']], 'one of the registers must be r8 or above')],
    }),
    ...wideComparison('cmp', '1101', [SP]),
  ]),
  ...instruction('add', 'Sets the flags as adding would, and keeps no result.', [
    narrow('cmn{c} rn, rm', '0100001011 rm:3 rn:3', SETS_FLAGS),
    ...wideComparison('cmn', '1000', [SP]),
  ]),
];

const LOGIC: Encoding[] = [
  ...instruction('bitwise_and', 'Keeps the bits that are set in both values.', binary('and', '0000', '0000')),
  ...instruction('bic', 'Clears the bits that are set in the second value.', binary('bic', '1110', '0001')),
  ...instruction('orr', 'Keeps the bits that are set in either value.', binary('orr', '1100', '0010')),
  ...instruction('orn', 'Sets the bits that are clear in the second value.', wideBinary('orn', '0011')),
  ...instruction('eor', 'Keeps the bits in which the two values differ.', binary('eor', '0001', '0100')),
  ...instruction('bitwise_and', 'Sets the flags as AND would, and keeps no result.', [
    narrow('tst{c} rn, rm', '0100001000 rm:3 rn:3', SETS_FLAGS),
    ...wideComparison('tst', '0000'),
  ]),
  ...instruction('eor', 'Sets the flags as EOR would, and keeps no result.', wideComparison('teq', '0100')),
];

const MOVES: Encoding[] = [
  ...instruction('mov', 'Copies a value into a register.', [
    narrow('mov{S}{c} rd, #imm', '00100 rd:3 imm:8'),
    narrow('mov{c} rd, rm', '01000110 rd[3] rm:4 rd[2:0]', { allows: { rd: [SP, PC], rm: [SP, PC] } }),
    narrow('movs rd, rm', '0000000000 rm:3 rd:3', SETS_FLAGS),
    wide('mov{s}{c} rd, #constant', constantBits('0010', 's', '1111', 'rd:4'), { rules: [DEFINED_CONSTANT] }),
    wide('movw{c} rd, #imm', '11110 imm[11] 100100 imm[15:12] 0 imm[10:8] rd:4 imm[7:0]'),
    wide('mov{c} rd, rm', '1110101001001111 0000 rd:4 0000 rm:4', {
      allows: { rd: [SP], rm: [SP] },
      rules: [rule([['rd', '!=', SP], '||', ['rm', '!=', SP]], 'only one of the registers may be sp')],
    }),
    wide('movs{c} rd, rm', '1110101001011111 0000 rd:4 0000 rm:4', SETS_FLAGS),
  ]),
  ...instruction('movt', 'Replaces the top half of a register with a constant.', [
    wide('movt{c} rd, #imm', '11110 imm[11] 101100 imm[15:12] 0 imm[10:8] rd:4 imm[7:0]'),
  ]),
  ...instruction('mvn', 'Copies a value with every bit inverted.', [
    narrow('mvn{S}{c} rd, rm', '0100001111 rm:3 rd:3'),
    wide('mvn{s}{c} rd, #constant', constantBits('0011', 's', '1111', 'rd:4'), { rules: [DEFINED_CONSTANT] }),
    wide('mvn{s}{c} rd, rm{, shift}', registerBits('0011', 's', '1111', 'rd:4')),
  ]),
];

/** A shift by a constant is a `mov` with a shifted operand. */
function shiftRows(name: (typeof SHIFTS)[number], narrowOpcode: string, help: string): Encoding[] {
  const shift = SHIFTS.indexOf(name);
  const type = shift.toString(2).padStart(2, '0');
  const amount = name === 'lsr' || name === 'asr' ? 'right_amount' : 'amount';
  const byRegister = { implies: { shift } };
  const byConstant = {
    ...byRegister,
    rules: amount === 'amount' ? [rule(['amount', '!=', 0], 'the amount must be 1 to 31')] : [],
  };
  const wideBits = `11101010010 s 1111 0 ${amount}[4:2] rd:4 ${amount}[1:0] ${type} rm:4`;
  return [
    ...instruction('mov', help, [
      ...(name === 'ror'
        ? []
        : [narrow(`${name}{S}{c} rd, rm, #${amount}`, `000 ${type} ${amount}:5 rm:3 rd:3`, byConstant)]),
      wide(`${name}{s}{c} rd, rm, #${amount}`, wideBits, byConstant),
    ]),
    ...instruction('shift_by_register', help, [
      narrow(`${name}{S}{c} rdn, rm`, `010000 ${narrowOpcode} rm:3 rdn:3`, byRegister),
      wide(`${name}{s}{c} rd, rn, rm`, `111110100 ${type} s rn:4 1111 rd:4 0000 rm:4`, byRegister),
    ]),
  ];
}

const SHIFT_ROWS: Encoding[] = [
  ...shiftRows('lsl', '0010', 'Shifts left, filling with zeros.'),
  ...shiftRows('lsr', '0011', 'Shifts right, filling with zeros.'),
  ...shiftRows('asr', '0100', 'Shifts right, copying the sign: a division by a power of two that rounds down.'),
  ...shiftRows('ror', '0111', 'Rotates right.'),
  ...instruction('mov', 'Rotates right by one bit, through the carry flag.', [
    wide('rrx{s}{c} rd, rm', '11101010010 s 1111 0000 rd:4 0011 rm:4', { implies: { shift: SHIFTS.indexOf('ror') } }),
  ]),
];

export const ARITHMETIC: readonly Encoding[] = [...ADDITIONS, ...LOGIC, ...MOVES, ...SHIFT_ROWS];
