// Loads and stores (ARMv7-M manual, A5.2.4 and A5.3.5 to A5.3.10).

import { instruction, type Encoding, type FieldValues, type Row } from '../encoding.ts';
import { different, rule, type Rule, type Term } from '../rules.ts';
import { LR, narrow, PC, SP, wide } from './fields.ts';

const BASE = { rn: [SP] };
export const TWO_WORDS: Rule = different('rt', 'rt2', 'the two words need different registers');
const SIZE_BITS: Readonly<Record<number, string>> = { 1: '00', 2: '01', 4: '10' };

const baseIsNot = (register: string): Rule =>
  different('rn', register, 'a base that is written back may not also be transferred');

const WORD_ALIGNED_JUMP = rule(
  [['rt', '!=', PC], '||', [['imm', '&', 3], '==', 0]],
  'a load into pc needs an offset that is a multiple of 4',
);

interface SingleAccess {
  readonly name: string;
  readonly bytes: 1 | 2 | 4;
  readonly help: string;
  /** The opcodes of the 16-bit forms with a register offset and, if there is one, with a constant offset. */
  readonly byRegister: string;
  readonly byConstant?: string;
}

function singleAccess({ name, bytes, help, byRegister, byConstant }: SingleAccess): Encoding[] {
  const isLoad = name.startsWith('ldr');
  const isSigned = name.startsWith('ldrs');
  const implies = (values: FieldValues): FieldValues => ({ bytes, is_signed: Number(isSigned), ...values });
  const upwards = { implies: implies({ add: 1 }) };
  const allows = { ...BASE, rt: bytes < 4 ? [] : isLoad ? [SP, PC] : [SP] };
  const opcode = (mode: string): string => `1111100 ${Number(isSigned)} ${mode} ${SIZE_BITS[bytes]} ${Number(isLoad)}`;
  const eightBit = (mode: string): string => `${opcode('0')} rn:4 rt:4 1 ${mode} imm:8`;
  const indexed = (post_index: number) => ({
    allows,
    implies: implies({ writeback: 1, post_index }),
    rules: [baseIsNot('rt')],
  });
  const scale = Math.log2(bytes);
  const rows = [
    byConstant && narrow(`${name}{c} rt, [rn{, #imm}]`, `${byConstant} imm[${scale + 4}:${scale}] rn:3 rt:3`, upwards),
    narrow(`${name}{c} rt, [rn, rm]`, `0101 ${byRegister} rm:3 rn:3 rt:3`, upwards),
    bytes === 4 &&
      narrow(`${name}{c} rt, [sp{, #imm}]`, `1001 ${Number(isLoad)} rt:3 imm[9:2]`, {
        implies: implies({ add: 1, rn: SP }),
      }),
    name === 'ldr' &&
      narrow('ldr{c} rt, [pc{, #imm}]', '01001 rt:3 imm[9:2]', { implies: implies({ add: 1, rn: PC }) }),
    wide(`${name}{c} rt, [rn{, #imm}]`, `${opcode('1')} rn:4 rt:4 imm:12`, { allows, ...upwards }),
    wide(`${name}{c} rt, [rn, #-imm]`, eightBit('100'), { allows, implies: implies({}) }),
    wide(`${name}{c} rt, [rn, #±imm]!`, eightBit('1 add 1'), indexed(0)),
    wide(`${name}{c} rt, [rn], #±imm`, eightBit('0 add 1'), indexed(1)),
    wide(`${name}{c} rt, [rn, rm{, lsl #amount}]`, `${opcode('0')} rn:4 rt:4 000000 amount:2 rm:4`, {
      allows,
      ...upwards,
    }),
    isLoad &&
      wide(`${name}{c} rt, [pc{, #±imm}]`, `${opcode('add')} 1111 rt:4 imm:12`, {
        allows,
        implies: implies({ rn: PC }),
        rules: bytes === 4 ? [WORD_ALIGNED_JUMP] : [],
      }),
    // Without a memory protection unit, an unprivileged access is an ordinary one.
    wide(`${name}t{c} rt, [rn{, #imm}]`, eightBit('110'), { allows: BASE, ...upwards }),
  ];
  return instruction(
    isLoad ? 'load' : 'store',
    help,
    rows.filter((row) => typeof row === 'object'),
  );
}

const SINGLE_ACCESSES: readonly SingleAccess[] = [
  { name: 'ldr', bytes: 4, byRegister: '100', byConstant: '01101', help: 'Loads a word.' },
  { name: 'ldrh', bytes: 2, byRegister: '101', byConstant: '10001', help: 'Loads an unsigned halfword.' },
  { name: 'ldrb', bytes: 1, byRegister: '110', byConstant: '01111', help: 'Loads an unsigned byte.' },
  { name: 'ldrsh', bytes: 2, byRegister: '111', help: 'Loads a signed halfword.' },
  { name: 'ldrsb', bytes: 1, byRegister: '011', help: 'Loads a signed byte.' },
  { name: 'str', bytes: 4, byRegister: '000', byConstant: '01100', help: 'Stores a word.' },
  { name: 'strh', bytes: 2, byRegister: '001', byConstant: '10000', help: 'Stores the low halfword.' },
  { name: 'strb', bytes: 1, byRegister: '010', byConstant: '01110', help: 'Stores the low byte.' },
];

function pairAccess(name: 'ldrd' | 'strd'): Row[] {
  const isLoad = name === 'ldrd';
  const bits = (index: number, writeback: number): string =>
    `1110100 ${index} add 1 ${writeback} ${Number(isLoad)} rn:4 rt:4 rt2:4 imm[9:2]`;
  const rules = isLoad ? [TWO_WORDS] : [];
  const indexed = (post_index: number) => ({
    allows: BASE,
    implies: { writeback: 1, post_index },
    rules: [...rules, baseIsNot('rt'), baseIsNot('rt2')],
  });
  return [
    wide(`${name}{c} rt, rt2, [rn{, #±imm}]`, bits(1, 0), { allows: { rn: isLoad ? [SP, PC] : [SP] }, rules }),
    wide(`${name}{c} rt, rt2, [rn, #±imm]!`, bits(1, 1), indexed(0)),
    wide(`${name}{c} rt, rt2, [rn], #±imm`, bits(0, 1), indexed(1)),
  ];
}

const BASE_BIT: Term = [1, '<<', 'rn'];
const BASE_IN_LIST: Term = ['list', '&', BASE_BIT];
const LR_AND_PC = (1 << LR) | (1 << PC);

const ONE_OR_MORE = rule(['list', '!=', 0], 'the list needs at least one register');
const TWO_OR_MORE = rule([['list', '&', ['list', '-', 1]], '!=', 0], 'the list needs at least two registers');
const NOT_LR_AND_PC = rule([['list', '&', LR_AND_PC], '!=', LR_AND_PC], 'the list may hold lr or pc, but not both');
const BASE_NOT_LISTED = rule([BASE_IN_LIST, '==', 0], 'a base that is written back may not be in the list');
const BASE_LISTED = rule([BASE_IN_LIST, '!=', 0], 'without `!` the base must be in the list');
const BASE_AT_MOST_FIRST = rule(
  [BASE_NOT_LISTED.holds, '||', [['list', '&', [BASE_BIT, '-', 1]], '==', 0]],
  'a base that is written back may only be the lowest register of the list',
);

/** The forms with and without writeback. `stackName` spells the one that pushes or pops. */
function wideMultiple(name: string, stackName?: string): Row[] {
  const isLoad = name.startsWith('ldm');
  const add = Number(!name.endsWith('db'));
  const list = isLoad ? 'list[15:14] 0 list[12:0]' : '0 list[14] 0 list[12:0]';
  const bits = (writeback: number, base: string): string =>
    `1110100 ${add ? '01' : '10'} 0 ${writeback} ${Number(isLoad)} ${base} ${list}`;
  const rules = isLoad ? [TWO_OR_MORE, NOT_LR_AND_PC] : [TWO_OR_MORE];
  const implies = { add, writeback: 1 };
  return [
    ...(stackName ? [wide(`${stackName}{c} list`, bits(1, '1101'), { implies: { ...implies, rn: SP }, rules })] : []),
    wide(`${name}{c} rn!, list`, bits(1, 'rn:4'), { allows: BASE, implies, rules: [...rules, BASE_NOT_LISTED] }),
    wide(`${name}{c} rn, list`, bits(0, 'rn:4'), { allows: BASE, implies: { add }, rules }),
  ];
}

const MULTIPLE_ACCESSES: readonly Encoding[] = [
  ...instruction('load_pair', 'Loads two consecutive words.', pairAccess('ldrd')),
  ...instruction('store_pair', 'Stores two consecutive words.', pairAccess('strd')),
  ...instruction('load_multiple', 'Loads consecutive words, the lowest register from the lowest address.', [
    narrow('pop{c} list', '1011110 list[15] list[7:0]', {
      implies: { rn: SP, add: 1, writeback: 1 },
      rules: [ONE_OR_MORE],
    }),
    narrow('ldm{c} rn!, list', '11001 rn:3 list:8', {
      implies: { add: 1, writeback: 1 },
      rules: [ONE_OR_MORE, BASE_NOT_LISTED],
    }),
    narrow('ldm{c} rn, list', '11001 rn:3 list:8', { implies: { add: 1 }, rules: [BASE_LISTED] }),
    ...wideMultiple('ldm', 'pop'),
    ...wideMultiple('ldmdb'),
  ]),
  ...instruction('store_multiple', 'Stores consecutive words, the lowest register at the lowest address.', [
    narrow('push{c} list', '1011010 list[14] list[7:0]', { implies: { rn: SP, writeback: 1 }, rules: [ONE_OR_MORE] }),
    narrow('stm{c} rn!, list', '11000 rn:3 list:8', {
      implies: { add: 1, writeback: 1 },
      rules: [ONE_OR_MORE, BASE_AT_MOST_FIRST],
    }),
    ...wideMultiple('stm'),
    ...wideMultiple('stmdb', 'push'),
  ]),
];

const exclusive = (bytes: number) => ({ allows: BASE, implies: { bytes, add: 1 } });
const exclusiveStore = (bytes: number) => ({
  ...exclusive(bytes),
  rules: ['rn', 'rt'].map((other) => different('rd', other, 'the status needs a register of its own')),
});

const EXCLUSIVES: readonly Encoding[] = [
  ...instruction('load_exclusive', 'Loads, and starts to watch for anything that would spoil an atomic update.', [
    wide('ldrex{c} rt, [rn{, #imm}]', '111010000101 rn:4 rt:4 1111 imm[9:2]', exclusive(4)),
    wide('ldrexb{c} rt, [rn]', '111010001101 rn:4 rt:4 1111 0100 1111', exclusive(1)),
    wide('ldrexh{c} rt, [rn]', '111010001101 rn:4 rt:4 1111 0101 1111', exclusive(2)),
  ]),
  ...instruction('store_exclusive', 'Stores if an exclusive load is still open. rd becomes 0 if it did, else 1.', [
    wide('strex{c} rd, rt, [rn{, #imm}]', '111010000100 rn:4 rt:4 rd:4 imm[9:2]', exclusiveStore(4)),
    wide('strexb{c} rd, rt, [rn]', '111010001100 rn:4 rt:4 1111 0100 rd:4', exclusiveStore(1)),
    wide('strexh{c} rd, rt, [rn]', '111010001100 rn:4 rt:4 1111 0101 rd:4', exclusiveStore(2)),
  ]),
  ...instruction('clear_exclusive', 'Abandons an exclusive load.', [
    wide('clrex{c}', '1111001110111111 1000111100101111'),
  ]),
];

function preload(name: string, opcode: string): Row[] {
  const allows = BASE;
  return [
    wide(`${name}{c} [rn{, #imm}]`, `${opcode} 1001 rn:4 1111 imm:12`, { allows }),
    wide(`${name}{c} [rn, #-imm]`, `${opcode} 0001 rn:4 1111 1100 imm:8`, { allows }),
    wide(`${name}{c} [rn, rm{, lsl #amount}]`, `${opcode} 0001 rn:4 1111 000000 amount:2 rm:4`, { allows }),
    wide(`${name}{c} [pc{, #±imm}]`, `${opcode} add 001 1111 1111 imm:12`),
  ];
}

export const MEMORY: readonly Encoding[] = [
  ...SINGLE_ACCESSES.flatMap(singleAccess),
  ...MULTIPLE_ACCESSES,
  ...EXCLUSIVES,
  ...instruction('hint', 'Announces an access. This core has no cache, so nothing happens.', [
    ...preload('pld', '11111000'),
    ...preload('pli', '11111001'),
  ]),
];
