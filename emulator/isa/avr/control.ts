// Jumps, calls, branches, skips and the status flags.

import { instruction, type Encoding } from '../encoding.ts';
import { row } from './fields.ts';

/** The bits of SREG from the lowest, each with its branches for set and for clear. */
const FLAGS = [
  ['c', 'carry', 'brcs', 'brcc'],
  ['z', 'zero', 'breq', 'brne'],
  ['n', 'negative', 'brmi', 'brpl'],
  ['v', 'overflow', 'brvs', 'brvc'],
  ['s', 'sign', 'brlt', 'brge'],
  ['h', 'half-carry', 'brhs', 'brhc'],
  ['t', 'T', 'brts', 'brtc'],
  ['i', 'interrupt', 'brie', 'brid'],
] as const;

const branchBits = (isSet: number, bit: string): string => `11110 ${1 - isSet} label[7:1] ${bit}`;
const changeBits = (isSet: number, bit: string): string => `10010100 ${1 - isSet} ${bit} 1000`;

function flagRows(is_set: number): Encoding[] {
  const [verb, state] = is_set ? ['Sets', 'set'] : ['Clears', 'clear'];
  const named = FLAGS.flatMap(([letter, name, ifSet, ifClear], bit) => {
    const [bits, details] = [bit.toString(2).padStart(3, '0'), { implies: { bit, is_set } }];
    return [
      ...instruction('branch', `Jumps to the label if the ${name} flag is ${state}.`, [
        row(`${is_set ? ifSet : ifClear} label`, branchBits(is_set, bits), details),
      ]),
      ...instruction('change_flag', `${verb} the ${name} flag.`, [
        row(`${is_set ? 'se' : 'cl'}${letter}`, changeBits(is_set, bits), details),
      ]),
    ];
  });
  const details = { implies: { is_set } };
  return [
    ...named,
    ...instruction('branch', `Jumps to the label if a bit of SREG is ${state}.`, [
      row(`${is_set ? 'brbs' : 'brbc'} bit, label`, branchBits(is_set, 'bit:3'), details),
    ]),
    ...instruction('change_flag', `${verb} a bit of SREG.`, [
      row(`${is_set ? 'bset' : 'bclr'} bit`, changeBits(is_set, 'bit:3'), details),
    ]),
    ...instruction('skip_on_register_bit', `Skips the next instruction if a bit of a register is ${state}.`, [
      row(`sbr${state[0]} rr, bit`, `111111 ${is_set} rr:5 0 bit:3`, details),
    ]),
    ...instruction('skip_on_port_bit', `Skips the next instruction if a bit of an I/O register is ${state}.`, [
      row(`sbi${state[0]} port, bit`, `100110 ${is_set} 1 port:5 bit:3`, details),
    ]),
  ];
}

const THROUGH_EIND = { needs: 'eind', implies: { extended: 1 } } as const;

export const CONTROL: readonly Encoding[] = [
  ...flagRows(1),
  ...flagRows(0),
  ...instruction('cpse', 'Skips the next instruction if two registers are equal.', [
    row('cpse rd, rr', '000100 rr[4] rd:5 rr[3:0]'),
  ]),
  ...instruction('rjmp', 'Jumps to a label within 4 KiB.', [row('rjmp label', '1100 label[12:1]')]),
  ...instruction('rcall', 'Calls a function within 4 KiB.', [row('rcall label', '1101 label[12:1]')]),
  ...instruction('jmp', 'Jumps anywhere in flash.', [row('jmp target', '1001010 target[22:18] 110 target[17:1]')]),
  ...instruction('call', 'Calls a function anywhere in flash.', [
    row('call target', '1001010 target[22:18] 111 target[17:1]'),
  ]),
  ...instruction('ijmp', 'Jumps to the word address in Z.', [row('ijmp', '1001010000001001')]),
  ...instruction('ijmp', 'Jumps to the word address in EIND:Z.', [row('eijmp', '1001010000011001', THROUGH_EIND)]),
  ...instruction('icall', 'Calls the word address in Z.', [row('icall', '1001010100001001')]),
  ...instruction('icall', 'Calls the word address in EIND:Z.', [row('eicall', '1001010100011001', THROUGH_EIND)]),
  ...instruction('ret', 'Returns from a function.', [row('ret', '1001010100001000')]),
  ...instruction('reti', 'Returns from an interrupt, and enables interrupts.', [row('reti', '1001010100011000')]),
  ...instruction('nop', 'Does nothing.', [row('nop', '0000000000000000')]),
  ...instruction('nop', 'Restarts the watchdog timer.', [row('wdr', '1001010110101000')]),
  ...instruction('sleep', 'Sleeps until an interrupt.', [row('sleep', '1001010110001000')]),
  ...instruction('breakpoint', 'Stops for a debugger.', [row('break', '1001010110011000')]),
];
