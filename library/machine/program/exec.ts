// Runs a program as firmware, from reset to its end.

import type { Cpu } from '../../../emulator/boards.ts';
import { checkOptions } from '../../misuse.ts';
import type { GuestFault } from '../faults.ts';
import type { Ending, ResetOptions } from '../machine.ts';
import type { Program } from './program.ts';

export interface ExecResult {
  readonly cpu: Cpu;
  readonly board: string;
  readonly cycles: number;
  readonly instructions: number;
  /** All that it printed, read as UTF-8. Control characters are as it sent them. */
  readonly console: string;
  readonly stop: Ending;
  /** Null unless it has `exited`. */
  readonly exitCode: number | null;
  /** It is returned rather than thrown, so that what was printed before it is not lost. */
  readonly fault?: GuestFault;
}

export function execFirmware(program: Program, options: ResetOptions): ExecResult {
  const { machine, board } = program;
  machine.reset(checkOptions(options));
  const stop = machine.finish();
  const state = machine.state();
  const fault = program.faultOf(state);
  return {
    cpu: board.cpu,
    board: board.name,
    cycles: state.cycles,
    instructions: state.instructions,
    console: machine.console(),
    stop,
    exitCode: stop === 'exited' ? machine.exitCode() : null,
    ...(fault && { fault }),
  };
}
