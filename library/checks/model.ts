// What a check gives. docs/checks.md is its manual.

import type { Cpu } from '../../emulator/boards.ts';
import type { Bounds, SourceFrame } from '../assembler/index.ts';
import type { Data } from '../catalog/index.ts';
import type { GuestFault } from '../machine/index.ts';

export const TIMING_KINDS = ['secret-branch', 'secret-address', 'secret-latency'] as const;
export const RANGE_KINDS = ['range', 'overflow'] as const;

export type FindingKind =
  | (typeof TIMING_KINDS)[number]
  | (typeof RANGE_KINDS)[number]
  | 'clobbered-register'
  | 'out-of-bounds'
  | 'uninitialised';

/** One execution of an instruction. */
export interface Step {
  readonly address: number;
  readonly instruction: string;
  readonly function: string;
  /** Null where the program has no line table. */
  readonly file: string | null;
  readonly line: number | null;
  /** How many instructions ran before it, which is the position to seek to. */
  readonly position: number;
}

/** How a secret or an undefined value reached an instruction. */
export interface Path {
  /** Where it began, in words. */
  readonly source: string;
  /** The instructions that carried it, oldest first. Null stands for many that are left out. */
  readonly steps: readonly (Step | null)[];
}

/** The first of all that have one cause on one line of source. For `range`, the line is the annotation's. */
export interface Finding extends Step {
  readonly kind: FindingKind;
  readonly message: string;
  /** The macro calls that led to the instruction, outermost first, and then its own line. */
  readonly stack: readonly SourceFrame[];
  /** The calls that led to its function, outermost first. */
  readonly callers: readonly Step[];
  /** How often it happened, and at how many addresses. */
  readonly count: number;
  readonly addresses: number;
  readonly path?: Path;
}

/** The values that a bounded annotation met. */
export interface Headroom extends Bounds {
  readonly name: string;
  readonly function: string;
  readonly file: string;
  readonly line: number;
  readonly least: bigint;
  readonly greatest: bigint;
}

export interface Declassification {
  readonly reason: string;
  readonly file: string;
  readonly line: number;
  /** How often the run passed it. */
  readonly count: number;
}

/** What `run` takes as its input, or `call` as its arguments. */
export type Example = { readonly input: Data } | { readonly args: readonly string[] };

export interface SearchOptions {
  /** The most inputs to try. */
  readonly runs?: number;
  /** Keeps every number of the inputs inside these bounds too. */
  readonly within?: readonly [number, number];
  readonly seed?: number;
}

export interface CheckOptions {
  /** Also report each addition or subtraction of this width that wraps as a signed number. */
  readonly signed?: 16 | 32;
  /** Look for inputs that break a range. The report is then that of the smallest found, if any is. */
  readonly search?: SearchOptions | boolean;
  readonly onProgress?: (line: string) => void;
}

export interface CheckReport {
  /** The catalog's id, or the function's symbol. */
  readonly name: string;
  readonly cpu: Cpu;
  readonly board: string;
  readonly instructions: number;
  /** The names of the secret inputs. With none, nothing can leak. */
  readonly secrets: readonly string[];
  /** The run met a bound or a signed value, or `signed` was given. If not, nothing can overflow. */
  readonly hasRanges: boolean;
  /** In the order in which they first happened. */
  readonly findings: readonly Finding[];
  readonly bounds: readonly Headroom[];
  readonly declassified: readonly Declassification[];
  /** Two runs that differ only in their secrets, and in their cycles. */
  readonly witness?: readonly (Example & { readonly cycles: number })[];
  /** `runs` counts up to the first failure. */
  readonly search?: { readonly runs: number; readonly failure?: Example };
  /** What ended the run early. The findings are those up to there. */
  readonly fault?: GuestFault;
}
