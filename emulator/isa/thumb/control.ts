// Branches, IT blocks, hints and system instructions (ARMv7-M manual, A5.2.5, A5.2.6 and A5.3.4).

import { instruction, type Encoding, type Row } from '../encoding.ts';
import { rule, type Term } from '../rules.ts';
import { CONDITIONS, dsp, narrow, PC, SP, SPECIAL_REGISTERS, wide } from './fields.ts';

const ALWAYS = CONDITIONS.indexOf('al');
const IN_ARMV6M = { needs: 'armv6m' } as const;
const IN_ARMV7M = { needs: 'armv7m' } as const;

const CONDITIONAL = { rules: [rule(['cond', '<', ALWAYS], 'this form needs a condition')] };

const farBranchBits = (link: number): string =>
  `11110 far_label[24] far_label[21:12] 1 ${link} far_label[23] 1 far_label[22] far_label[11:1]`;

const compareAndBranch = (name: string, opcode: number): Row =>
  narrow(`${name} rn, forward_label`, `1011 ${opcode} 0 forward_label[6] 1 forward_label[5:1] rn:3`, IN_ARMV7M);

const tableBranch = (syntax: string, bytes: 1 | 2): Row =>
  wide(syntax, `111010001101 rn:4 11110000000 ${bytes - 1} rm:4`, {
    allows: { rn: [PC] },
    implies: { bytes, amount: bytes - 1 },
  });

const BRANCHES: readonly Encoding[] = [
  ...instruction('b', 'Jumps to the label.', [
    narrow('b{c} label', '11100 label[11:1]'),
    wide('b{c} far_label', farBranchBits(0)),
  ]),
  ...instruction('b_if', 'Jumps to the label if the flags meet the condition.', [
    narrow('b{cond} label', '1101 cond:4 label[8:1]', CONDITIONAL),
    wide('b{cond} label', '11110 label[20] cond:4 label[17:12] 10 label[18] 0 label[19] label[11:1]', CONDITIONAL),
  ]),
  ...instruction('bl', 'Calls a function, leaving the return address in lr.', [
    wide('bl{c} far_label', farBranchBits(1), IN_ARMV6M),
  ]),
  ...instruction('bx', 'Jumps to the address in a register. With lr, this returns.', [
    narrow('bx{c} rm', '010001110 rm:4 000', { allows: { rm: [SP, PC] } }),
  ]),
  ...instruction('blx', 'Calls the function whose address is in a register.', [
    narrow('blx{c} rm', '010001111 rm:4 000', { allows: { rm: [SP] } }),
  ]),
  ...instruction('cbz', 'Jumps forwards if the register is zero.', [compareAndBranch('cbz', 0)]),
  ...instruction('cbnz', 'Jumps forwards unless the register is zero.', [compareAndBranch('cbnz', 1)]),
  ...instruction('table_branch', 'Jumps forwards by twice the entry rm of the table at rn.', [
    tableBranch('tbb{c} [rn, rm]', 1),
    tableBranch('tbh{c} [rn, rm, lsl #1]', 2),
  ]),
  ...instruction('it', 'Makes the next one to four instructions conditional.', [
    narrow('it{mask} cond', '10111111 cond:4 mask:4', {
      ...IN_ARMV7M,
      rules: [
        rule(['mask', '!=', 0], 'a block holds one to four instructions'),
        rule(
          [
            CONDITIONAL.rules[0]!.holds,
            '||',
            [['cond', '==', ALWAYS], '&&', [['mask', '&', ['mask', '-', 1]], '==', 0]],
          ],
          'a block that always runs has no `e` part',
        ),
      ],
    }),
  ]),
];

const hint = (name: string, opcode: string): Row[] => [
  narrow(`${name}{c}`, `10111111 ${opcode} 0000`),
  wide(`${name}{c}`, `1111001110101111 100000000000 ${opcode}`),
];

const barrier = (name: string, opcode: string): Row =>
  wide(`${name}{c} option`, `1111001110111111 10001111 ${opcode} option:4`, IN_ARMV6M);

const HINTS: readonly Encoding[] = [
  ...instruction('nop', 'Does nothing.', hint('nop', '0000')),
  ...instruction('hint', 'Offers the core to another thread. This core has none.', hint('yield', '0001')),
  ...instruction('wfe', 'Sleeps until an event, unless one has already come.', hint('wfe', '0010')),
  ...instruction('wfi', 'Sleeps until an interrupt.', hint('wfi', '0011')),
  ...instruction('sev', 'Signals an event.', hint('sev', '0100')),
  ...instruction('hint', 'Passes a hint to a debugger.', [wide('dbg{c} #imm', '1111001110101111 100000001111 imm:4')]),
  ...instruction('barrier', 'Waits until earlier memory accesses are complete.', [barrier('dsb', '0100')]),
  ...instruction('barrier', 'Keeps memory accesses on either side of it in order.', [barrier('dmb', '0101')]),
  ...instruction('isb', 'Empties the pipeline, so that what follows is fetched again.', [barrier('isb', '0110')]),
];

const PRIORITY_MASKS = ['basepri', 'basepri_max', 'faultmask'];

/** A row for the special registers of Armv6-M, and one for those that Armv7-M adds. */
function specialRegisterRows(syntax: string, bits: string): Row[] {
  return [IN_ARMV6M, IN_ARMV7M].map((feature) => {
    const named = Object.entries(SPECIAL_REGISTERS).filter(
      ([name]) => PRIORITY_MASKS.includes(name) === (feature === IN_ARMV7M),
    );
    const isNamed = named
      .map(([, number]): Term => ['special', '==', number])
      .reduce((either, or) => [either, '||', or]);
    const says = `the special registers are ${named.map(([name]) => name).join(', ')}`;
    return wide(syntax, bits, { ...feature, rules: [rule(isNamed, says)] });
  });
}

function changeState(name: string, disable: number): Row[] {
  const [syntax, bits] = [`${name} interrupts`, `10110110011 ${disable} 00 interrupts:2`];
  const implies = { imm: disable };
  return [
    narrow(syntax, bits, { implies, rules: [rule(['interrupts', '==', 2], 'name i')] }),
    narrow(syntax, bits, { ...IN_ARMV7M, implies, rules: [rule(['interrupts', '&', 1], 'name i, f or both')] }),
  ];
}

const SYSTEM: readonly Encoding[] = [
  ...instruction(
    'mrs',
    'Reads a special register.',
    specialRegisterRows('mrs{c} rd, special', '1111001111101111 1000 rd:4 special:8'),
  ),
  ...instruction(
    'msr',
    'Writes a special register.',
    specialRegisterRows('msr{c} special, rn', '111100111000 rn:4 10001000 special:8'),
  ),
  ...instruction('msr_ge', 'Writes the GE flags, and with nzcvq the others too.', [
    dsp('msr{c} flags, rn', '111100111000 rn:4 1000 flags[2] 100 000000 flags[1:0]'),
  ]),
  ...instruction('cps', 'Enables interrupts.', changeState('cpsie', 0)),
  ...instruction('cps', 'Disables interrupts.', changeState('cpsid', 1)),
  ...instruction('svc', 'Calls the operating system.', [narrow('svc{c} #imm', '11011111 imm:8')]),
  ...instruction('bkpt', 'Stops for a debugger.', [narrow('bkpt #imm', '10111110 imm:8')]),
  ...instruction('udf', 'Always faults: this encoding is kept undefined on purpose.', [
    narrow('udf{c} #imm', '11011110 imm:8'),
    wide('udf{c} #imm', '111101111111 imm[15:12] 1010 imm[11:0]'),
  ]),
];

export const CONTROL: readonly Encoding[] = [...BRANCHES, ...HINTS, ...SYSTEM];
