// Runs a few lines of Thumb code on chosen registers.

import type { BoardName } from '../../../emulator/boards.ts';
import { registerNames } from '../../assembler/index.ts';
import { boardNamed } from '../../elf/fixtures.ts';
import type { MachineState } from '../status.ts';
import type { Program } from '../program/program.ts';
import { loadSnippet } from '../snippet.testing.ts';

/** By name, and `flags` for the APSR. */
export type Registers = Readonly<Record<string, number>>;

const NAMES = registerNames('thumb');

/** Stops at the first instruction of `source`, which gets a `bx lr` after it. */
export async function enterSnippet(
  source: string,
  registers: Registers = {},
  board: BoardName = 'stm32f207',
): Promise<Program> {
  const { cpu } = boardNamed(board);
  const program = await loadSnippet(`${source}\nbx lr`, { cpu, board });
  program.enter('f');
  for (const [name, value] of Object.entries(registers)) {
    program.machine.setRegister(name === 'flags' ? name : NAMES.indexOf(name), value);
  }
  return program;
}

export interface Outcome {
  /** As four binary digits. */
  readonly nzcv: string;
  readonly fault: MachineState['fault'];
  readonly [register: string]: unknown;
}

export function outcomeOf({ registers, flags, fault }: MachineState): Outcome {
  const named = Object.fromEntries(NAMES.map((name, number) => [name, registers[number]]));
  return { ...named, nzcv: (flags >>> 28).toString(2).padStart(4, '0'), fault };
}

/** Runs until the snippet returns or faults. */
export async function runSnippet(source: string, registers?: Registers, board?: BoardName): Promise<Outcome> {
  const { machine } = await enterSnippet(source, registers, board);
  machine.finish();
  return outcomeOf(machine.state());
}
