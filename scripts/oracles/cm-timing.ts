// cm_timing.py, the reference model of the Cortex-M3's and M4's timing, as an oracle.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Board } from '../../emulator/boards.ts';
import type { ExportedCall } from '../../library/catalog/index.ts';
import { runPython } from './python.ts';

/** Where a function must return to: `Machine.RETURN` in cm_timing.py. */
export const REFERENCE_RETURN = 0x1ffff000;

export interface ReferenceCall {
  /** r0 to pc at the start. The flags and the floating-point registers are clear. */
  readonly registers: readonly number[];
  /** The address at which to stop. */
  readonly end: number;
}

/** Two words for each instruction: its address, and the cycles from the start of the call to its end. */
export type TimedSteps = Uint32Array;

/** The steps of each call, skipped instructions included. `ram` is what the board's RAM starts with in each. */
export async function timeWithReference(
  elf: Uint8Array,
  board: Board,
  ram: Uint8Array,
  calls: readonly ReferenceCall[],
): Promise<TimedSteps[]> {
  const name = board.name.startsWith('mps2') ? 'ideal' : board.name;
  const job = JSON.stringify({ cpu: board.cpu, board: name, ramAddress: board.ram.address, calls });
  const folder = await mkdtemp(join(tmpdir(), 'twiddle-timing-'));
  try {
    const files = { 'program.elf': elf, ram, 'job.json': job };
    for (const [file, contents] of Object.entries(files)) await writeFile(join(folder, file), contents);
    const output = await runPython([join(import.meta.dirname, 'cm_timing_batch.py'), folder]);
    const words = new Uint32Array(new Uint8Array(output).buffer);
    let next = 0;
    return calls.map(() => {
      const instructions = words[next++]!;
      return words.subarray(next, (next += 2 * instructions));
    });
  } finally {
    await rm(folder, { recursive: true });
  }
}

export interface ReferenceTotals {
  readonly cycles: number;
  readonly instructions: number;
}

/** Through the model's own command line, which keeps no steps and so takes a call of any length. */
export async function totalsWithReference(elfPath: string, board: Board, call: ExportedCall): Promise<ReferenceTotals> {
  const args = call.args.map((word) => `--arg=${word.replace(/^secret:/, '').replace(/^[iu]32:/, '')}`);
  const layout = [`--cpu=${board.cpu}`, `--board=${board.name}`, `--buffers=${call.buffers}`, `--stack=${call.stack}`];
  const model = join(import.meta.dirname, 'cm_timing.py');
  const output = await runPython([model, elfPath, call.symbol, ...args, ...layout, '--json']);
  return JSON.parse(String(output)) as ReferenceTotals;
}
