// For tests: the stepper beside cm_timing.py, instruction by instruction.

import { expect } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { LR } from '../../emulator/isa/thumb/fields.ts';
import { REFERENCE_RETURN, timeWithReference, type TimedStep } from './cm-timing.ts';
import { disassemble } from '../../library/assembler/index.ts';
import { hex } from '../../library/hex.ts';
import type { MachineState } from '../../library/machine/machine.ts';
import type { Program } from '../../library/machine/program.ts';

const STEPS_SHOWN = 10;

export const ramOf = ({ machine, board }: Program): Uint8Array => machine.read(board.ram.address, board.ram.bytes);

function describeDivergence(program: Program, ours: readonly MachineState[], expected: readonly TimedStep[]): string {
  const lines = ours.map(({ previous, cycles }, step) => {
    const { address, terms } = previous!;
    const { text, bytes } = disassemble(program.machine.read(address, 4), { board: program.board, address })[0]!;
    const why = terms.map((term) => `${term.reason} ${term.cycles}`).join(', ');
    const theirs = expected[step]?.address === address ? expected[step].cycles : 'elsewhere';
    return `${hex(address)} (${bytes})  ${text.padEnd(36)} ours ${cycles}, reference ${theirs}  ${why}`;
  });
  return ['The last instruction here differs from cm_timing.py:', ...lines.slice(-STEPS_SHOWN)].join('\n');
}

/** Steps the machine from where it stands, and returns its last state. Throws at the first difference. */
export function follow(program: Program, expected: readonly TimedStep[]): MachineState {
  const ours = [];
  for (const { address, cycles } of expected) {
    program.machine.run(1);
    const state = program.machine.state();
    if (state.fault) throw program.faultOf(state)!;
    ours.push(state);
    if (state.previous!.address !== address || state.cycles !== cycles) {
      throw new Error(describeDivergence(program, ours, expected));
    }
  }
  return ours.at(-1)!;
}

/** For a machine that stands at a function's first instruction. */
export async function expectSameCall(program: Program): Promise<void> {
  const call = { registers: program.machine.state().registers.with(LR, REFERENCE_RETURN | 1), end: REFERENCE_RETURN };
  const [expected] = await timeWithReference(program.bytes, program.board, ramOf(program), [call]);
  follow(program, expected!);
  expect(program.machine.run(0)).toBe('returned');
}

/** The last block of RAM is the slow one, where a board has both kinds. */
export const slowBuffersOf = ({ ram, bus }: Board): number =>
  Math.max(ram.address + ram.bytes / 2, ...(bus?.ramBlocks ?? []));
