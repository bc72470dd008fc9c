// A run of a kernel that can be looked at from any moment.

import type { Board, Cpu } from '../../../emulator/boards.ts';
import { TwiddleError, type ErrorLocation } from '../../errors.ts';
import type { MachineState } from '../../machine/index.ts';
import { checkMadeBy } from '../../misuse.ts';
import { atOnce, type Slices } from '../../slices.ts';
import {
  arraysIn,
  countUpTo,
  excerptEnds,
  Lister,
  outlining,
  Tracer,
  unpackTrace,
  type Listing,
  type Moment,
  type NamedArray,
  type PackedTrace,
  type Region,
  type Trace,
  type Window,
} from '../../trace/index.ts';
import { hashOf } from './bookmark.ts';
import { byteLength, fromBytes } from '../contract.ts';
import type { Callable, PassedBuffer } from './function-call.ts';
import type { InputDescription } from '../inputs.ts';
import type { Kernel, RunOptions, RunResult, Verdict } from '../kernel.ts';
import type { Data, Picture } from '../operation.ts';

/** What is known of a whole run. */
export interface RunSummary {
  readonly id: string;
  readonly cpu: Cpu;
  readonly board: Board;
  /** Differs when the program's bytes do. */
  readonly programHash: string;
  readonly picture: Picture;
  readonly modulus?: number;
  /** In place of `modulus`, where a number cannot hold it. */
  readonly wideModulus?: bigint;
  readonly inputDescriptions: readonly InputDescription[];
  readonly inputs: Data;
  /** Of a user's own function. */
  readonly buffers?: readonly PassedBuffer[];
  readonly end: Moment;
  /** Its regions, without the kinds that come by the thousand. */
  readonly outline: readonly Region[];
  readonly ending: { readonly verdict: Verdict } | { readonly fault: ErrorLocation & { readonly message: string } };
  /** Of a whole scheme that has returned. */
  readonly result?: RunResult;
}

/** A run in full detail, as plain data: all of it, or one excerpt of a long one. */
export interface Recording extends RunSummary {
  /** The position in the run at which the excerpt starts. The positions in `trace` count from there. */
  readonly origin: number;
  readonly trace: Trace;
  readonly listing: Listing;
}

/** The form in which a recording leaves a worker. */
export type PackedRecording = Omit<Recording, 'trace'> & { readonly trace: PackedTrace };

export const unpackRecording = (packed: PackedRecording): Recording => ({
  ...packed,
  trace: unpackTrace(packed.trace),
});

/** The machine at one position of a run. */
export interface Glimpse {
  readonly state: MachineState;
  /** What memory now holds in the arrays that the annotations have most recently named. */
  readonly arrays: Readonly<Record<string, readonly number[]>>;
}

/** The positions that one recording serves. */
export interface Excerpt {
  readonly first: number;
  readonly last: number;
  /** Where it is a call of a kernel, what it has in place of the run's. */
  readonly own?: Pick<RunSummary, 'picture' | 'modulus'>;
}

/** A trace takes about 100 bytes for each instruction. */
export const LONGEST_EXCERPT = 300_000;
const LONGEST_GLIMPSED_ARRAY = 2048;

/** Of the run that the kernel's machine has just ended. `judge` is asked only if that was not in a fault. */
export function summaryOf(
  kernel: Callable,
  inputs: Data,
  outline: Region[],
  judge: (state: MachineState) => Verdict,
): RunSummary {
  const { entry, program, board } = kernel;
  const state = program.machine.state();
  const fault = program.faultOf(state);
  const modulus = entry.variant.constants?.modulus ?? entry.operation.modulus;
  return {
    id: entry.id,
    cpu: entry.cpu,
    board,
    programHash: hashOf(program),
    picture: entry.picture,
    ...(typeof modulus === 'bigint' ? { wideModulus: modulus } : { modulus }),
    inputDescriptions: kernel.inputs,
    inputs,
    buffers: kernel.buffers,
    end: { position: state.instructions, cycle: state.cycles },
    outline,
    ending: fault ? { fault: { message: fault.message, ...fault.location } } : { verdict: judge(state) },
  };
}

/** What they have prepared serves all of a kernel's runs. */
const tools = new WeakMap<Callable, { tracer: Tracer; lister: Lister }>();

function toolsFor(kernel: Callable): { tracer: Tracer; lister: Lister } {
  const { program, sources } = kernel;
  if (!tools.has(kernel))
    tools.set(kernel, { tracer: new Tracer(program), lister: new Lister(program, (path) => sources.get(path)) });
  return tools.get(kernel)!;
}

/** A run that has ended, and is traced again an excerpt at a time. */
export abstract class Explorable {
  readonly summary: RunSummary;
  protected readonly kernel: Callable;
  #current?: Excerpt & {
    readonly packed: PackedRecording;
    readonly arrays: readonly NamedArray[];
    recording?: Recording;
  };

  protected constructor(kernel: Callable, summary: RunSummary) {
    this.kernel = kernel;
    this.summary = summary;
  }

  protected abstract excerptAt(position: number): Excerpt;

  excerpt(window: Window): PackedRecording {
    const { tracer, lister } = toolsFor(this.kernel);
    const trace = tracer.record(window);
    return { ...this.summary, origin: window.from, trace, listing: lister.list(trace.steps) };
  }

  /** The same object for as long as `wanted` stays in one excerpt. */
  recordingAt(wanted: number): Recording {
    const packed = this.packedAt(wanted);
    return (this.#current!.recording ??= unpackRecording(packed));
  }

  packedAt(wanted: number): PackedRecording {
    const position = Math.min(Math.max(wanted, 0), this.summary.end.position);
    const current = this.#current;
    if (current && current.first <= position && position <= current.last) return current.packed;
    const excerpt = this.excerptAt(position);
    // One more instruction each way, so that every position has the one before it and the one after it.
    const window = { from: Math.max(excerpt.first - 1, 0), to: excerpt.last + 1 };
    const packed = { ...this.excerpt(window), ...excerpt.own };
    const arrays = arraysIn(packed.trace).filter(({ type }) => type.length! <= LONGEST_GLIMPSED_ARRAY);
    this.#current = { ...excerpt, packed, arrays };
    return packed;
  }

  glimpseAt(position: number): Glimpse {
    const { origin } = this.packedAt(position);
    const { machine } = this.kernel.program;
    const named = this.#current!.arrays.filter((array) => array.position <= position - origin);
    machine.seek(position);
    const arrays = [...new Map(named.map((array) => [array.name, array]))].flatMap(([name, { value, type }]) => {
      try {
        return [[name, fromBytes(machine.read(Number(value), byteLength(type)), type)]];
      } catch (error) {
        // A user's function may have been given a bad pointer.
        if (error instanceof TwiddleError) return [];
        throw error;
      }
    });
    return { state: machine.state(), arrays: Object.fromEntries(arrays) as Glimpse['arrays'] };
  }
}

/** Reports the cycles so far. */
function* summarising(kernel: Callable, options?: RunOptions): Slices<RunSummary, { cycles: number }> {
  const call = kernel.enter(options);
  const recording = outlining(kernel.program);
  let step = recording.next();
  for (; !step.done; step = recording.next()) yield { cycles: kernel.program.machine.state().cycles };
  return summaryOf(kernel, call.inputs, step.value, (state) => kernel.judge(call, state));
}

export class Exploration extends Explorable {
  /** Excerpt i serves the positions above entry i - 1, up to and including entry i. */
  readonly #excerptEnds: readonly number[];

  /** Runs the kernel to its end. Its machine then belongs to this exploration until it is next called. */
  constructor(kernel: Callable, options?: RunOptions, summary: RunSummary = atOnce(summarising(kernel, options))) {
    super(kernel, summary);
    this.#excerptEnds = excerptEnds(summary.outline, summary.end.position, LONGEST_EXCERPT);
  }

  /** The same in slices, for a run that may be long. */
  static *open(kernel: Callable, options?: RunOptions): Slices<Exploration, { cycles: number }> {
    return new Exploration(kernel, options, yield* summarising(kernel, options));
  }

  protected excerptAt(position: number): Excerpt {
    const ends = this.#excerptEnds;
    const index = countUpTo(ends, position - 1, (end) => end);
    return { first: (ends[index - 1] ?? -1) + 1, last: ends[index]! };
  }
}

/** Runs a kernel and records all of it. For millions of instructions, use an `Exploration`. */
export function record(kernel: Kernel, options?: RunOptions): Recording {
  checkMadeBy('The kernel', kernel, 'judge', 'Kernel.load');
  return unpackRecording(new Exploration(kernel, options).excerpt({ from: 0, to: Infinity }));
}
