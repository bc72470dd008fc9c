// Runs catalog entries under a paper's conditions, each only once.

import { Kernel, type RunOptions, type RunResult } from '../catalog/index.ts';
import type { Conditions } from './conditions.ts';

export interface Layout {
  readonly buffers?: number;
  readonly stack?: number;
}

export interface Trial {
  readonly kernel: Kernel;
  /** Empty for the board's default. */
  readonly layout: Layout;
  /** With the conditions' seed and input. */
  readonly result: RunResult;
  /** Runs it again, on other inputs. */
  readonly rerun: (options: RunOptions) => RunResult;
}

/** As much as fits lies in the slow RAM at the top: the stack first, and the buffers below it. */
function layoutInSlowRam(kernel: Kernel): Layout {
  const { slowRam } = kernel.board.bus!;
  const { ramBytes } = kernel.run();
  const stack = slowRam!.address + slowRam!.bytes;
  const ALIGNMENT = 256;
  // Each buffer starts at a multiple of 8, and a scheme's have odd lengths.
  const gaps = kernel.entry.operation.scheme ? 8 * kernel.inputs.length : 0;
  const needed = Math.ceil((ramBytes + gaps - kernel.program.staticBytes) / ALIGNMENT) * ALIGNMENT;
  return { buffers: Math.min(slowRam!.address, stack - needed), stack };
}

async function runTrial(id: string, conditions: Conditions): Promise<Trial> {
  const kernel = await Kernel.load(id, conditions);
  const layout = conditions.inSram2 ? layoutInSlowRam(kernel) : {};
  const rerun = (options: RunOptions): RunResult => {
    const result = kernel.run({ ...layout, ...options });
    // The cycles of a wrong result must never reach a table.
    if (!result.correct) throw new Error(`${id} is wrong: ${result.problem}`);
    return result;
  };
  return { kernel, layout, result: rerun({ seed: conditions.seed, input: conditions.input }), rerun };
}

export const trialKey = (id: string, conditions: Conditions): string => JSON.stringify([id, conditions]);

export class Bench {
  readonly #trials = new Map<string, Promise<Trial>>();

  trial(id: string, conditions: Conditions): Promise<Trial> {
    const key = trialKey(id, conditions);
    if (!this.#trials.has(key)) this.#trials.set(key, runTrial(id, conditions));
    return this.#trials.get(key)!;
  }
}
