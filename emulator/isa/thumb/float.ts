// The single-precision floating-point extension (ARMv7-M manual, A6.4 to A6.7).

import { instruction, type Encoding, type Row } from '../encoding.ts';
import { rule, type Rule, type Term } from '../rules.ts';
import { float, PC, SP } from './fields.ts';
import { TWO_WORDS } from './memory.ts';

/** The registers that move, as they are written and as they are encoded, with `L` for the direction. */
const TRANSFERS = [
  { core: 'rt', floats: 'sm', bits: '11101110000 L sm[4:1] rt:4 1010 sm[0] 0010000' },
  { core: 'rt', floats: 'half', type: '.32', bits: '1110111000 half[0] L half[4:1] rt:4 1011 00010000' },
  {
    core: 'rt, rt2',
    floats: 'sm, sm2',
    bits: '11101100010 L rt2:4 rt:4 101000 sm[0] 1 sm[4:1]',
    rules: [rule(['sm', '!=', 31], 'no register follows s31')],
  },
  { core: 'rt, rt2', floats: 'dm', bits: '11101100010 L rt2:4 rt:4 10110001 dm[4:1]' },
];

/** Data processing. `opcode` has three bits, which stand around the low bit of sd. */
const dataBits = (opcode: string, rest: string): string =>
  `11101110 ${opcode[0]} sd[0] ${opcode.slice(1)} ${rest.replace('|', 'sd[4:1] 1010')}`;
const unaryBits = (opcode: string, variant: number): string =>
  dataBits('111', `${opcode} | ${variant} 1 sm[0] 0 sm[4:1]`);

const MOVES: readonly Encoding[] = [
  ...instruction(
    'move_to_float',
    'Copies from the core to floating-point registers.',
    TRANSFERS.map(({ core, floats, bits, type = '', rules }) =>
      float(`vmov{c}${type} ${floats}, ${core}`, bits.replace('L', '0'), { rules }),
    ),
  ),
  ...instruction(
    'move_from_float',
    'Copies from floating-point registers to the core.',
    TRANSFERS.map(({ core, floats, bits, type = '', rules = [] }) =>
      float(`vmov{c}${type} ${core}, ${floats}`, bits.replace('L', '1'), {
        rules: core === 'rt' ? rules : [...rules, TWO_WORDS],
      }),
    ),
  ),
  ...instruction('move_float', 'Copies a floating-point register.', [
    float('vmov{c}.f32 sd, sm', unaryBits('0000', 0)),
  ]),
  ...instruction('move_float_constant', 'Puts a floating-point constant in a register.', [
    float('vmov{c}.f32 sd, #real', dataBits('111', 'real[7:4] | 0000 real[3:0]')),
  ]),
  ...instruction('vmrs', 'Reads the floating-point status register, or copies its four flags to the APSR.', [
    float('vmrs{c} rt, fpscr', '1110111011110001 rt:4 101000010000'),
    float('vmrs{c} APSR_nzcv, fpscr', '1110111011110001 1111 101000010000'),
  ]),
  ...instruction('vmsr', 'Writes the floating-point status register.', [
    float('vmsr{c} fpscr, rt', '1110111011100001 rt:4 101000010000'),
  ]),
];

function singleAccess(name: 'vldr' | 'vstr'): Row[] {
  const isLoad = name === 'vldr';
  const allows = { rn: isLoad ? [SP, PC] : [SP] };
  const bits = (low: string, high: string, isDouble: number): string =>
    `11101101 add ${low} 0 ${Number(isLoad)} rn:4 ${high} 101 ${isDouble} imm[9:2]`;
  return [
    float(`${name}{c} sd, [rn{, #±imm}]`, bits('sd[0]', 'sd[4:1]', 0), { allows, implies: { bytes: 4 } }),
    float(`${name}{c} dd, [rn{, #±imm}]`, bits('0', 'dd[4:1]', 1), { allows, implies: { bytes: 8 } }),
  ];
}

function listRules(list: string): Rule[] {
  const words: Term = [list, '&', 0xff];
  return [
    rule([words, '!=', 0], 'the list needs at least one register'),
    rule([[[list, '>>', 8], '+', words], '<=', 32], 'the list must end at or below s31'),
  ];
}

function multipleAccess(name: 'vldm' | 'vstm'): Row[] {
  const isLoad = Number(name === 'vldm');
  return ['single_list', 'double_list'].flatMap((list) => {
    const [low, count] = list === 'single_list' ? [`${list}[8]`, `0 00 ${list}[5:0]`] : ['0', `1 00 ${list}[5:1] 0`];
    const form = (syntax: string, add: number, writeback: number, base = 'rn:4'): Row =>
      float(
        `${syntax} ${list}`,
        `1110110 ${1 - add} ${add} ${low} ${writeback} ${isLoad} ${base} ${list}[12:9] 101 ${count}`,
        {
          allows: { rn: [SP] },
          implies: { add, writeback, ...(base !== 'rn:4' && { rn: SP }) },
          rules: listRules(list),
        },
      );
    return [
      form(isLoad ? 'vpop{c}' : 'vpush{c}', isLoad, 1, '1101'),
      form(`${name}{c} rn!,`, 1, 1),
      form(`${name}{c} rn,`, 1, 0),
      form(`${name}db{c} rn!,`, 0, 1),
    ];
  });
}

const ACCESSES: readonly Encoding[] = [
  ...instruction('load_float', 'Loads a floating-point register.', singleAccess('vldr')),
  ...instruction('store_float', 'Stores a floating-point register.', singleAccess('vstr')),
  ...instruction('load_floats', 'Loads consecutive floating-point registers.', multipleAccess('vldm')),
  ...instruction('store_floats', 'Stores consecutive floating-point registers.', multipleAccess('vstm')),
];

/** By opcode, the names for each value of bit 6. */
const BINARY_OPERATIONS = [
  ['000', 'vmla', 'vmls'],
  ['001', 'vnmls', 'vnmla'],
  ['010', 'vmul', 'vnmul'],
  ['011', 'vadd', 'vsub'],
  ['100', 'vdiv'],
  ['101', 'vfnms', 'vfnma'],
  ['110', 'vfma', 'vfms'],
] as const;

/** Likewise for bit 7. */
const UNARY_OPERATIONS = [
  ['0001', 'vneg{c}.f32', 'vsqrt{c}.f32'],
  ['0010', 'vcvtb{c}.f32.f16', 'vcvtt{c}.f32.f16'],
  ['0011', 'vcvtb{c}.f16.f32', 'vcvtt{c}.f16.f32'],
  ['0100', 'vcmp{c}.f32', 'vcmpe{c}.f32'],
  ['1000', 'vcvt{c}.f32.u32', 'vcvt{c}.f32.s32'],
  ['1100', 'vcvtr{c}.u32.f32', 'vcvt{c}.u32.f32'],
  ['1101', 'vcvtr{c}.s32.f32', 'vcvt{c}.s32.f32'],
] as const;

const FIXED_POINT_CONVERSIONS = ['s16', 's32', 'u16', 'u32'].flatMap((type, index) => {
  const [isUnsigned, isWord] = [index >> 1, index & 1];
  return [`f32.${type}`, `${type}.f32`].map((types, toFixed) =>
    float(
      `vcvt{c}.${types} sd, sd, #fraction`,
      dataBits('111', `1 ${toFixed} 1 ${isUnsigned} | ${isWord} 1 fraction[0] 0 fraction[4:1]`),
      {
        implies: { bytes: 2 << isWord },
        rules: isWord ? [] : [rule(['fraction', '<=', 16], 'the fraction has 0 to 16 bits')],
      },
    ),
  );
});

const ARITHMETIC = instruction('float_arithmetic', 'Floating-point arithmetic, which is not emulated.', [
  ...BINARY_OPERATIONS.flatMap(([opcode, ...names]) =>
    names.map((name, variant) =>
      float(`${name}{c}.f32 sd, sn, sm`, dataBits(opcode, `sn[4:1] | sn[0] ${variant} sm[0] 0 sm[4:1]`)),
    ),
  ),
  float('vabs{c}.f32 sd, sm', unaryBits('0000', 1)),
  ...UNARY_OPERATIONS.flatMap(([opcode, ...names]) =>
    names.map((name, variant) => float(`${name} sd, sm`, unaryBits(opcode, variant))),
  ),
  ...['vcmp', 'vcmpe'].map((name, variant) =>
    float(`${name}{c}.f32 sd, #0`, dataBits('111', `0101 | ${variant} 1000000`)),
  ),
  ...FIXED_POINT_CONVERSIONS,
]);

export const FLOAT: readonly Encoding[] = [...MOVES, ...ACCESSES, ...ARITHMETIC];
