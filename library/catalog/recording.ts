// A run of a kernel that can be looked at from any moment.

import type { Board, Cpu } from '../../emulator/boards.ts';
import type { ErrorLocation } from '../errors.ts';
import type { MachineState } from '../machine/index.ts';
import {
  countUpTo,
  excerptEnds,
  listingOf,
  outlineOf,
  recordRegions,
  recordTrace,
  type Listing,
  type Moment,
  type Region,
  type Trace,
  type TracedValue,
  type Window,
} from '../trace/index.ts';
import { hashOf } from './bookmark.ts';
import { byteLength, fromBytes } from './contract.ts';
import type { Callable, PassedBuffer } from './function-call.ts';
import type { InputDescription } from './inputs.ts';
import type { Kernel, RunOptions, Verdict } from './kernel.ts';
import type { Data, Picture } from './operation.ts';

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
}

/** A run in full detail, as plain data: all of it, or one excerpt of a long one. */
export interface Recording extends RunSummary {
  /** The position in the run at which the excerpt starts. The positions in `trace` count from there. */
  readonly origin: number;
  readonly trace: Trace;
  readonly listing: Listing;
}

/** The machine at one position of a run. */
export interface Glimpse {
  readonly state: MachineState;
  /** What memory now holds in the arrays that the annotations have most recently named. */
  readonly arrays: Readonly<Record<string, readonly number[]>>;
}

/** A trace takes about 100 bytes for each instruction. */
const LONGEST_EXCERPT = 300_000;
const LONGEST_GLIMPSED_ARRAY = 2048;

export class Exploration {
  readonly summary: RunSummary;
  readonly #kernel: Callable;
  /** Excerpt i serves the positions above entry i - 1, up to and including entry i. */
  readonly #excerptEnds: readonly number[];
  #current?: { readonly index: number; readonly recording: Recording; readonly arrays: readonly TracedValue[] };

  /** Runs the kernel to its end. Its machine then belongs to this exploration until it is next called. */
  constructor(kernel: Callable, options?: RunOptions) {
    const { entry, program, board } = kernel;
    const { operation, variant } = entry;
    const call = kernel.enter(options);
    const outline = outlineOf(recordRegions(program));
    const state = program.machine.state();
    const fault = program.faultOf(state);
    const modulus = variant.constants?.modulus ?? operation.modulus;
    this.#kernel = kernel;
    this.#excerptEnds = excerptEnds(outline, state.instructions, LONGEST_EXCERPT);
    this.summary = {
      id: entry.id,
      cpu: entry.cpu,
      board,
      programHash: hashOf(program),
      picture: entry.picture,
      ...(typeof modulus === 'bigint' ? { wideModulus: modulus } : { modulus }),
      inputDescriptions: kernel.inputs,
      inputs: call.inputs,
      buffers: kernel.buffers,
      end: { position: state.instructions, cycle: state.cycles },
      outline,
      ending: fault ? { fault: { message: fault.message, ...fault.location } } : { verdict: kernel.judge(call, state) },
    };
  }

  excerpt(window: Window): Recording {
    const { program, sources } = this.#kernel;
    const trace = recordTrace(program, window);
    return {
      ...this.summary,
      origin: window.from,
      trace,
      listing: listingOf(program, trace, (path) => sources.get(path)),
    };
  }

  /** The same object for as long as `position` stays in one excerpt. */
  recordingAt(position: number): Recording {
    const ends = this.#excerptEnds;
    const index = Math.min(
      countUpTo(ends, position - 1, (end) => end),
      ends.length - 1,
    );
    if (this.#current?.index === index) return this.#current.recording;
    // One more instruction, so that the one after its last position can be shown.
    const recording = this.excerpt({ from: ends[index - 1] ?? 0, to: ends[index]! + 1 });
    const { trace } = recording;
    const arrays = trace.values.filter(({ type }) => (type.length ?? Infinity) <= LONGEST_GLIMPSED_ARRAY);
    this.#current = { index, recording, arrays };
    return recording;
  }

  glimpseAt(position: number): Glimpse {
    const { origin } = this.recordingAt(position);
    const { machine } = this.#kernel.program;
    const named = this.#current!.arrays.filter((array) => array.position <= position - origin);
    machine.seek(position);
    const arrays = Array.from(new Map(named.map((array) => [array.name, array])), ([name, { value, type }]) => [
      name,
      fromBytes(machine.read(Number(value), byteLength(type)), type),
    ]);
    return { state: machine.state(), arrays: Object.fromEntries(arrays) as Glimpse['arrays'] };
  }
}

/** Runs a kernel and records all of it. For millions of instructions, use an `Exploration`. */
export function record(kernel: Kernel, options?: RunOptions): Recording {
  return new Exploration(kernel, options).excerpt({ from: 0, to: Infinity });
}
