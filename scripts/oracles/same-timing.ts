// For tests: the stepper beside cm_timing.py, instruction by instruction.

import { expect } from 'vitest';
import { LR } from '../../emulator/isa/thumb/fields.ts';
import { REFERENCE_RETURN, timeWithReference, type TimedSteps } from './cm-timing.ts';
import { disassemble } from '../../library/assembler/index.ts';
import { hex } from '../../library/hex.ts';
import type { MachineState } from '../../library/machine/status.ts';
import type { Program } from '../../library/machine/program/program.ts';

const STEPS_SHOWN = 10;

export const ramOf = ({ machine, board }: Program): Uint8Array => machine.read(board.ram.address, board.ram.bytes);

function describeDivergence(program: Program, ours: readonly MachineState[], expected: TimedSteps): string {
  const lines = ours.map(({ previous, cycles }, step) => {
    const { address, terms } = previous!;
    const { text, bytes } = disassemble(program.machine.read(address, 4), { board: program.board, address })[0]!;
    const why = terms.map((term) => `${term.reason} ${term.cycles}`).join(', ');
    const theirs = expected[2 * step] === address ? expected[2 * step + 1] : 'elsewhere';
    return `${hex(address)} (${bytes})  ${text.padEnd(36)} ours ${cycles}, reference ${theirs}  ${why}`;
  });
  return ['The last instruction here differs from cm_timing.py:', ...lines].join('\n');
}

/** Steps the machine from where it stands, and returns its last state. Throws at the first difference. */
export function follow(program: Program, expected: TimedSteps): MachineState {
  const latest: MachineState[] = [];
  for (let at = 0; at < expected.length; at += 2) {
    program.machine.run(1);
    const state = program.machine.state();
    if (state.fault) throw program.faultOf(state)!;
    if (latest.push(state) > STEPS_SHOWN) latest.shift();
    if (state.previous!.address !== expected[at] || state.cycles !== expected[at + 1]) {
      throw new Error(describeDivergence(program, latest, expected.subarray(at + 2 - 2 * latest.length)));
    }
  }
  return latest.at(-1)!;
}

/** For a machine that stands at a function's first instruction. */
export async function expectSameCall(program: Program): Promise<void> {
  const call = { registers: program.machine.state().registers.with(LR, REFERENCE_RETURN | 1), end: REFERENCE_RETURN };
  const [expected] = await timeWithReference(program.bytes, program.board, ramOf(program), [call]);
  follow(program, expected!);
  expect(program.machine.run(0)).toBe('returned');
}
