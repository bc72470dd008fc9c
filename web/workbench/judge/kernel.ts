// Is an edited kernel still right, and what does it cost?

import { extremeInputs, type CallOptions, type Data, type Kernel, type RunResult } from '../../../library/index.ts';
import type { MachineChoice, RunRequest } from '../../runner/machines.ts';
import { editedKernel, originalKernel } from './build.ts';
import { problemOf, type Problem } from './problems.ts';
import type { Work } from '../work/work.ts';

export type Cost = Pick<RunResult, 'cycles' | 'stackBytes' | 'flashBytes'> & Partial<Pick<RunResult, 'regions'>>;

/** A moment of the run on some input. */
export interface Occasion {
  /** Missing for the input that is on screen. */
  readonly input?: Data;
  readonly position: number;
}

export interface KernelVerdict {
  /** On the input that is on screen. An edit that does not return has no cost. */
  readonly original: Cost;
  readonly edited?: Cost;
  readonly tried: number;
  /** The first input that it gets wrong. */
  readonly failure?: Problem & Occasion;
  /** Enough for any sensible edit, and soon reached by an endless loop. */
  readonly maxCycles: number;
}

/** What all the inputs of one verdict may take, which keeps it to a few hundredths of a second. */
const CYCLE_BUDGET = 2_000_000;
/** Each edit is a new program. One this short has been judged before its blocks would pay for their building. */
const MOST_STEPPED_CYCLES = 100_000;
const FEWEST_CASES = 3;
const [SEEDS_FOR_NUMBERS, SEEDS_FOR_ARRAYS] = [200, 8];

/** An input that the kernel refuses gets its message in the explorer. The verdict goes on without it. */
function shownInput(kernel: Kernel, { input, seed }: RunRequest): Data {
  try {
    return kernel.valuesFor({ input, seed }).inputs;
  } catch {
    return kernel.valuesFor({ seed }).inputs;
  }
}

/** Plain C can take tens of times as long as a tuned kernel. */
export const cycleLimitFor = (originalCycles: number): number => 100 * originalCycles + 100_000;

/** How many inputs there is time for, beside the one on screen. */
const roomFor = (cycles: number): number => Math.max(Math.floor(CYCLE_BUDGET / cycles), FEWEST_CASES) - 1;

function otherInputs(kernel: Kernel, cycles: number): Data[] {
  const room = roomFor(cycles);
  const extremes = extremeInputs(kernel.inputs).slice(0, room);
  const seeds = kernel.inputs.some(({ length }) => length) ? SEEDS_FOR_ARRAYS : SEEDS_FOR_NUMBERS;
  const length = Math.min(seeds, room - extremes.length);
  return [...extremes, ...Array.from({ length }, (_, index) => kernel.valuesFor({ seed: 1000 + index }).inputs)];
}

/** `run` would throw a fault, without the position at which it came. */
function tryOn(kernel: Kernel, input: Data, options: CallOptions): { cost?: Cost; failure?: Problem & Occasion } {
  const { program } = kernel;
  const call = kernel.enter({ ...options, input });
  program.machine.finish();
  const state = program.machine.state();
  const { cycles, stackBytes, instructions: position } = state;
  const fault = program.faultOf(state);
  if (fault) return { failure: { ...problemOf(fault), position } };
  const { problem } = kernel.judge(call, state);
  const cost = { cycles, stackBytes, flashBytes: program.flashBytes };
  return { cost, failure: problem === undefined ? undefined : { message: problem, position } };
}

export class KernelJudge {
  readonly #choice: MachineChoice;
  readonly #original: Kernel;
  #others?: readonly Data[];

  private constructor(choice: MachineChoice, original: Kernel) {
    this.#choice = choice;
    this.#original = original;
  }

  static async load(choice: MachineChoice): Promise<KernelJudge> {
    return new KernelJudge(choice, await originalKernel(choice));
  }

  /** Throws if the work does not assemble or link. */
  async judge(work: Work, request: RunRequest): Promise<KernelVerdict> {
    const shown = shownInput(this.#original, request);
    const original = tryOn(this.#original, shown, this.#choice).cost!;
    const speed = original.cycles <= MOST_STEPPED_CYCLES ? 'stepper' : undefined;
    const kernel = await editedKernel(this.#choice, work, { speed });
    const maxCycles = cycleLimitFor(original.cycles);
    const { cost: edited, failure } = tryOn(kernel, shown, { ...this.#choice, maxCycles });
    const verdict = { original, edited, maxCycles };
    if (failure) return { ...verdict, tried: 1, failure };
    this.#others ??= otherInputs(this.#original, original.cycles);
    const others = this.#others.slice(0, roomFor(edited!.cycles));
    for (const [index, input] of others.entries()) {
      const outcome = tryOn(kernel, input, { ...this.#choice, maxCycles });
      if (outcome.failure) return { ...verdict, tried: index + 2, failure: { ...outcome.failure, input } };
    }
    return { ...verdict, tried: others.length + 1 };
  }
}
