// A run of a kernel that can be looked at from any moment.

import type { Board, Cpu } from '../../emulator/boards.ts';
import type { ErrorLocation } from '../errors.ts';
import { listingOf, recordTrace, type Listing, type Trace } from '../trace/index.ts';
import type { InputDescription } from './inputs.ts';
import type { Kernel, RunOptions, Verdict } from './kernel.ts';
import type { Data } from './operation.ts';

/** All that is known of a run, as plain data. The machine's state at a moment is one `seek` away. */
export interface Recording {
  readonly id: string;
  readonly cpu: Cpu;
  readonly board: Board;
  readonly inputDescriptions: readonly InputDescription[];
  readonly inputs: Data;
  readonly listing: Listing;
  readonly trace: Trace;
  readonly ending: { readonly verdict: Verdict } | { readonly fault: ErrorLocation & { readonly message: string } };
}

/** Runs a kernel to its end and records it. Its machine can then be sought to any position of the trace. */
export function record(kernel: Kernel, options?: RunOptions): Recording {
  const { entry, program } = kernel;
  const call = kernel.enter(options);
  const trace = recordTrace(program);
  const state = program.machine.state();
  const fault = program.faultOf(state);
  return {
    id: entry.id,
    cpu: entry.cpu,
    board: kernel.board,
    inputDescriptions: kernel.inputs,
    inputs: call.inputs,
    listing: listingOf(program, trace, (path) => kernel.sources.get(path)),
    trace,
    ending: fault ? { fault: { message: fault.message, ...fault.location } } : { verdict: kernel.judge(call, state) },
  };
}
