// For tests: a few lines of assembly, ready to call.

import { CPUS, type Board } from '../../emulator/boards.ts';
import { assemble } from '../assembler/index.ts';
import { link } from '../elf/index.ts';
import { findBoard } from './boards.ts';
import type { GuestFault } from './faults.ts';
import type { Argument } from './machine.ts';
import type { MachineState } from './status.ts';
import { Program } from './program/program.ts';

export interface SnippetTarget {
  readonly cpu: string;
  /** By default, the CPU's first. */
  readonly board?: string;
}

const PATH = 'snippet.s';

/** These share the first line with the snippet, so that its line numbers are kept. */
const OPENINGS = { thumb: '.syntax unified; .thumb; .global f; .thumb_func; f: ', avr: '.global f $ f: ' };

function linkSnippet(source: string, board: Board): Uint8Array {
  const text = `${OPENINGS[CPUS[board.cpu].instructionSet]}${source}\n`;
  return link([assemble(PATH, { board, read: (path) => (path === PATH ? text : undefined) })], { board });
}

/** Loads `source` as the file `snippet.s`, behind a global label `f`. */
export async function loadSnippet(source: string, target: SnippetTarget): Promise<Program> {
  const board = findBoard(target.cpu, target.board);
  return Program.load(linkSnippet(source, board), board);
}

/** Calls `f`, and stops at its return or at a fault. `fault` is then the error that users would see. */
export async function runSnippet(
  source: string,
  target: SnippetTarget,
  args: readonly Argument[] = [],
): Promise<Omit<MachineState, 'fault'> & { fault?: GuestFault }> {
  const program = await loadSnippet(source, target);
  program.enter('f', args);
  program.machine.finish();
  const state = program.machine.state();
  return { ...state, fault: program.faultOf(state) };
}
