// The DSP extension of Armv7E-M (ARMv7-M manual, A5.3.12 to A5.3.17).

import { instruction, type Encoding, type FieldValues } from '../encoding.ts';
import { dsp, SHIFTS } from './fields.ts';
import { TWO_HALVES } from './multiply.ts';

const LANE_OPERATIONS = [
  { name: 'add16', opcode: '001', does: 'Adds each pair of % halfwords', implies: { bytes: 2 } },
  { name: 'sub16', opcode: '101', does: 'Subtracts each pair of % halfwords', implies: { bytes: 2, subtracts: 0b11 } },
  { name: 'add8', opcode: '000', does: 'Adds each pair of % bytes', implies: { bytes: 1 } },
  { name: 'sub8', opcode: '100', does: 'Subtracts each pair of % bytes', implies: { bytes: 1, subtracts: 0b1111 } },
  {
    name: 'asx',
    opcode: '010',
    does: 'Swaps the % halfwords of rm, adds the top pair, subtracts the bottom one',
    implies: { bytes: 2, m_top: 1, subtracts: 0b01 },
  },
  {
    name: 'sax',
    opcode: '110',
    does: 'Swaps the % halfwords of rm, subtracts the top pair, adds the bottom one',
    implies: { bytes: 2, m_top: 1, subtracts: 0b10 },
  },
] as const;

/** The prefixes are those for unsigned and for signed lanes. */
const LANE_RESULTS = [
  { op: 'lanes_wrapping', prefixes: ['u', 's'], opcode: '00', then: 'sets the GE flags. A result may wrap round' },
  { op: 'lanes_saturating', prefixes: ['uq', 'q'], opcode: '01', then: 'clamps each result to its lane' },
  { op: 'lanes_halving', prefixes: ['uh', 'sh'], opcode: '10', then: 'halves each result, rounding down' },
];

const LANES = LANE_RESULTS.flatMap((result) =>
  result.prefixes.flatMap((prefix, is_signed) =>
    LANE_OPERATIONS.flatMap(({ name, opcode, does, implies }) =>
      instruction(result.op, `${does.replace('%', is_signed ? 'signed' : 'unsigned')}, and ${result.then}.`, [
        dsp(
          `${prefix}${name}{c} rd, rn, rm`,
          `111110101 ${opcode} rn:4 1111 rd:4 0 ${1 - is_signed} ${result.opcode} rm:4`,
          {
            implies: { ...implies, is_signed },
          },
        ),
      ]),
    ),
  ),
);

const SATURATING_SUMS = ['qadd', 'qdadd', 'qsub', 'qdsub'].flatMap((name, opcode) => {
  const [subtracts, doubles] = [opcode >> 1, opcode & 1];
  const operand = doubles ? 'twice rn' : 'rn';
  const does = subtracts ? `Subtracts ${operand} from rm` : `Adds ${operand} to rm`;
  return instruction('saturating_sum', `${does}, clamping to a signed word.`, [
    dsp(`${name}{c} rd, rm, rn`, `111110101000 rn:4 1111 rd:4 10 ${subtracts} ${doubles} rm:4`, {
      implies: { subtracts, doubles },
    }),
  ]);
});

const EXTENSIONS = ['u', 's'].flatMap((sign, is_signed) => {
  const bits = (size: string, rn: string): string =>
    `111110100 ${size} ${1 - is_signed} ${rn} 1111 rd:4 10 amount[4:3] rm:4`;
  const adding = (suffix: string, size: string, bytes: number) => [
    dsp(`${sign}xta${suffix}{c} rd, rn, rm{, ror #amount}`, bits(size, 'rn:4'), { implies: { bytes, is_signed } }),
  ];
  const kind = is_signed ? 'signed' : 'unsigned';
  return [
    ...instruction('extend', `Adds the low ${kind} halfword of rm to rn.`, adding('h', '00', 2)),
    ...instruction('extend', `Adds the low ${kind} byte of rm to rn.`, adding('b', '10', 1)),
    ...instruction(
      'extend_lanes',
      `Adds the ${kind} bytes 0 and 2 of rm to the halfwords of rn.`,
      adding('b16', '01', 1),
    ),
    ...instruction('extend_lanes', `Widens the ${kind} bytes 0 and 2 to halfwords.`, [
      dsp(`${sign}xtb16{c} rd, rm{, ror #amount}`, bits('01', '1111'), { implies: { is_signed } }),
    ]),
  ];
});

const packBits = (amount: string, top: number): string =>
  `111010101100 rn:4 0 ${amount}[4:2] rd:4 ${amount}[1:0] ${top} 0 rm:4`;

const PACKING = [
  ...instruction('pack', 'Joins the bottom halfword of rn and the top halfword of the shifted rm.', [
    dsp('pkhbt{c} rd, rn, rm{, lsl #amount}', packBits('amount', 0)),
  ]),
  ...instruction('pack', 'Joins the top halfword of rn and the bottom halfword of the shifted rm.', [
    dsp('pkhtb{c} rd, rn, rm, asr #right_amount', packBits('right_amount', 1), {
      implies: { n_top: 1, shift: SHIFTS.indexOf('asr') },
    }),
  ]),
  ...instruction('select_bytes', 'Takes each byte from rn if its GE flag is set, and otherwise from rm.', [
    dsp('sel{c} rd, rn, rm', '111110101010 rn:4 1111 rd:4 1000 rm:4'),
  ]),
  ...instruction('saturate_lanes', 'Clamps each halfword to a signed number of that many bits.', [
    dsp('ssat16{c} rd, #width, rn', '111100110010 rn:4 0000 rd:4 0000 width:4', { implies: { is_signed: 1 } }),
  ]),
  ...instruction('saturate_lanes', 'Clamps each halfword to an unsigned number of that many bits.', [
    dsp('usat16{c} rd, #unsigned_width, rn', '111100111010 rn:4 0000 rd:4 0000 unsigned_width:4'),
  ]),
];

interface Product {
  readonly op: string;
  /** What is computed, as a noun. */
  readonly value: string;
  readonly implies: FieldValues;
  /** The opcode in the first halfword and that in the second. */
  readonly opcodes: readonly [string, string];
}

function accumulating(name: string, { op, value, implies, opcodes: [first, second] }: Product): Encoding[] {
  return instruction(op, `Adds to ra ${value}.`, [
    dsp(`${name}{c} rd, rn, rm, ra`, `111110110 ${first} rn:4 ra:4 rd:4 ${second} rm:4`, { implies }),
  ]);
}

/** The encoding without an addend is the one with pc in its place. */
function products(name: string, accumulatingName: string, product: Product): Encoding[] {
  const { op, value, implies, opcodes } = product;
  return [
    ...instruction(op, `Computes ${value}.`, [
      dsp(`${name}{c} rd, rn, rm`, `111110110 ${opcodes[0]} rn:4 1111 rd:4 ${opcodes[1]} rm:4`, { implies }),
    ]),
    ...accumulating(accumulatingName, product),
  ];
}

function longProduct(name: string, { op, value, implies, opcodes: [first, second] }: Product): Encoding[] {
  return instruction(op, `Adds to rd_hi:rd_lo ${value}.`, [
    dsp(`${name}{c} rd_lo, rd_hi, rn, rm`, `111110111 ${first} rn:4 rd_lo:4 rd_hi:4 ${second} rm:4`, {
      implies,
      rules: [TWO_HALVES],
    }),
  ]);
}

const HALVES = ['bottom', 'top'];

const HALFWORD_PRODUCTS = HALVES.flatMap((mHalf, m_top) => [
  ...HALVES.flatMap((nHalf, n_top) => {
    const letters = nHalf[0]! + mHalf[0]!;
    const value = `the signed product of the ${nHalf} halfword of rn and the ${mHalf} halfword of rm`;
    const product = { op: 'multiply_halves', value, implies: { n_top, m_top } };
    return [
      ...products(`smul${letters}`, `smla${letters}`, { ...product, opcodes: ['001', `00 ${n_top} ${m_top}`] }),
      ...longProduct(`smlal${letters}`, { ...product, opcodes: ['100', `10 ${n_top} ${m_top}`] }),
    ];
  }),
  ...products(`smulw${mHalf[0]}`, `smlaw${mHalf[0]}`, {
    op: 'multiply_word_by_half',
    value: `the top 32 bits of the signed 48-bit product of rn and the ${mHalf} halfword of rm`,
    implies: { m_top },
    opcodes: ['011', `000 ${m_top}`],
  }),
]);

const DUAL_PRODUCTS = ['', 'x'].flatMap((x, m_top) =>
  ['a', 's'].flatMap((letter, subtracts) => {
    const [first, second] = m_top ? ['top', 'bottom'] : HALVES;
    const value = `rn.bottom × rm.${first} ${subtracts ? '−' : '+'} rn.top × rm.${second}, on signed halfwords`;
    const product = { op: 'multiply_dual', value, implies: { m_top, subtracts } };
    return [
      ...products(`smu${letter}d${x}`, `sml${letter}d${x}`, {
        ...product,
        opcodes: [subtracts ? '100' : '010', `000 ${m_top}`],
      }),
      ...longProduct(`sml${letter}ld${x}`, { ...product, opcodes: [`10 ${subtracts}`, `110 ${m_top}`] }),
    ];
  }),
);

const HIGH_PRODUCTS = ['', 'r'].flatMap((r, rounds) => {
  const word = `the high word, rounded ${rounds ? 'to nearest' : 'down'}, of the`;
  return [
    ...products(`smmul${r}`, `smmla${r}`, {
      op: 'multiply_high',
      value: `${word} signed product of rn and rm`,
      implies: { rounds },
      opcodes: ['101', `000 ${rounds}`],
    }),
    ...accumulating(`smmls${r}`, {
      op: 'multiply_high',
      value: `${word} negated signed product of rn and rm`,
      implies: { rounds, subtracts: 1 },
      opcodes: ['110', `000 ${rounds}`],
    }),
  ];
});

export const DSP: readonly Encoding[] = [
  ...LANES,
  ...SATURATING_SUMS,
  ...EXTENSIONS,
  ...PACKING,
  ...HALFWORD_PRODUCTS,
  ...DUAL_PRODUCTS,
  ...HIGH_PRODUCTS,
  ...products('usad8', 'usada8', {
    op: 'sum_differences',
    value: 'the sum of the distances between the unsigned bytes of rn and those of rm',
    implies: {},
    opcodes: ['111', '0000'],
  }),
  ...instruction('umaal', 'Puts rn × rm + rd_lo + rd_hi, all unsigned, in rd_hi:rd_lo.', [
    dsp('umaal{c} rd_lo, rd_hi, rn, rm', '111110111110 rn:4 rd_lo:4 rd_hi:4 0110 rm:4', { rules: [TWO_HALVES] }),
  ]),
];
