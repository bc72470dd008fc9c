// A profile is plain data, so it can cross from a worker to a page. docs/profiling.md says how it is counted.

import type { FRAME_ENTRIES } from '../../../emulator/protocol.ts';
import type { CostTerm } from '../../machine/index.ts';
import type { Moment } from '../model.ts';

/** Missing for code that has no source lines. */
interface SourcePlace {
  readonly file?: string;
  readonly line?: number;
}

export interface FunctionProfile extends SourcePlace {
  readonly name: string;
  readonly address: number;
  readonly calls: number;
  readonly selfCycles: number;
  /** With all that it calls. Recursion counts once. */
  readonly totalCycles: number;
}

export interface LineProfile extends SourcePlace {
  /** The macro whose body holds the line, or else its function. */
  readonly within: string;
  /** How many of the line's own instructions ran. */
  readonly instructions: number;
  /** Of those. Over all lines, these add up to the run's cycles. */
  readonly cycles: number;
  /** With the macros that it calls. */
  readonly totalCycles: number;
}

export interface AddressProfile {
  readonly address: number;
  readonly executions: number;
  /** One for each execution, plus the terms. */
  readonly cycles: number;
  readonly terms: readonly CostTerm[];
}

/** One stack of functions. */
export interface CallNode {
  /** An index into the profile's `functions`. */
  readonly function: number;
  /** An earlier index into the tree, or -1. */
  readonly parent: number;
  readonly calls: number;
  readonly selfCycles: number;
}

/** Cycles from `from` to `to`. */
export interface CycleWindow {
  readonly from: number;
  readonly to: number;
}

/** One call, or a crowd of calls that are each shorter than the timeline's grain. */
export interface CallSpan {
  /** Missing for a crowd of several functions. */
  readonly name?: string;
  readonly depth: number;
  readonly calls: number;
  readonly start: Moment;
  readonly end: Moment;
}

export interface Timeline extends CycleWindow {
  /** In cycles. Anything shorter is left out. */
  readonly grain: number;
  /** In order of their starts, callers first. */
  readonly spans: readonly CallSpan[];
  /** Entry i is the first position at or after the cycle `from + i * grain`. The last is that of `to`. */
  readonly positions: readonly number[];
  /** Entry i is the most stack in use between entries i and i + 1 of `positions`. */
  readonly stackBytes: readonly number[];
}

export interface CallFrame {
  readonly name: string;
  readonly address: number;
  readonly entry: (typeof FRAME_ENTRIES)[number];
  /** The instruction that led here, or the one that an exception held up. The outermost frame has none. */
  readonly site?: number;
  readonly start: Moment;
}

export interface Profile {
  readonly cycles: number;
  readonly instructions: number;
  /** The deepest that the stack has been. */
  readonly stackBytes: number;
  /** The lists of functions, lines and stalls have the costliest first. */
  readonly functions: readonly FunctionProfile[];
  readonly lines: readonly LineProfile[];
  /** Cycles beyond one for each instruction, by cause. A saving is negative. */
  readonly stalls: readonly CostTerm[];
  readonly addresses: readonly AddressProfile[];
  readonly tree: readonly CallNode[];
  readonly timeline: Timeline;
}
