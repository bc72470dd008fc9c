// What a run of a whole scheme needs beyond a kernel's: all of the RAM, strings of any length, and its attempts.

import { TwiddleError } from '../errors.ts';
import type { Argument, CallOptions, Program } from '../machine/index.ts';
import type { Slices } from '../slices.ts';
import { RegionTimer, type Passing } from '../trace/index.ts';
import type { Contract, ContractCall, EnteredCall } from './contract.ts';
import type { Entry } from './entries.ts';
import type { Data, Scheme } from './operation.ts';

export interface Attempt {
  readonly cycles: number;
  /** Why it was rejected. Null for the last one. */
  readonly rejection: string | null;
}

/** The number of attempts is geometric, so one signature's cycles say little by themselves. */
export interface SigningCost {
  /** A whole signature whose first attempt is accepted. */
  readonly first: number;
  /** What a rejected attempt adds, on average. Null if none was seen, and so is `mean`. */
  readonly further: number | null;
  readonly meanAttempts: number;
  /** `first`, and `further` for each of the other `meanAttempts`. */
  readonly mean: number | null;
}

export interface SchemeFigures {
  /** The part of the cycles that is spent in SHA-3 and SHAKE, from 0 to 1. */
  readonly hashShare: number;
  /** Of signing. */
  readonly attempts?: readonly Attempt[];
  readonly signing?: SigningCost;
}

interface Loaded {
  readonly entry: Entry;
  readonly program: Program;
  readonly contract: Contract;
}

/** About a hundred of the slowest signer's attempts. */
const AVR_MAX_CYCLES = 20_000_000_000;

const average = (numbers: readonly number[]): number => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
const rejectedOf = (attempts: readonly Attempt[]): number[] =>
  attempts.flatMap(({ cycles, rejection }) => (rejection === null ? [] : cycles));

/** From any number of signatures. */
export function signingCost(
  runs: readonly { readonly cycles: number; readonly attempts?: readonly Attempt[] }[],
  meanAttempts: number,
): SigningCost {
  const firsts = runs.map(({ cycles, attempts = [] }) =>
    rejectedOf(attempts).reduce((rest, each) => rest - each, cycles),
  );
  const rejected = runs.flatMap(({ attempts = [] }) => rejectedOf(attempts));
  const first = Math.round(average(firsts));
  const further = rejected.length > 0 ? Math.round(average(rejected)) : null;
  return { first, further, meanAttempts, mean: further && Math.round(first + (meanAttempts - 1) * further) };
}

/** Where the user has not placed the buffers or the stack, they have all the RAM that the default stack leaves. */
const hasDefaultLayout = ({ buffers, stack }: CallOptions): boolean => buffers === undefined && stack === undefined;

function doesNotFit({ entry, program: { board } }: Loaded, bufferBytes: number): TwiddleError {
  const room = (board.stack ?? board.ram.address + board.ram.bytes) - board.ram.address;
  const cause = `its inputs and outputs take ${bufferBytes} bytes, which leaves too little of ${room} for its stack`;
  return new TwiddleError('layout', `${entry.id} does not fit the RAM of the ${board.title}: ${cause}.`);
}

/** The arguments that follow the contract's. */
function trailingArguments({ trailing = [] }: Scheme, values: Data, { board }: Program): Argument[] {
  const size = (value: number): Argument => ({ value: BigInt(value), bytes: board.cpu === 'avr' ? 2 : 4 });
  return trailing.flatMap((name) => {
    const value = values[name] as number | Uint8Array;
    return typeof value === 'number' ? [size(value)] : [value, size(value.length)];
  });
}

export function enterScheme(loaded: Loaded, scheme: Scheme, values: Data, options: CallOptions): EnteredCall {
  const { program, contract } = loaded;
  const trailing = trailingArguments(scheme, values, program);
  const buffers = options.buffers ?? program.firstFreeAddress;
  const maxCycles = options.maxCycles ?? (program.board.cpu === 'avr' ? AVR_MAX_CYCLES : undefined);
  try {
    return contract.enter(program, values, { ...options, buffers, maxCycles }, trailing);
  } catch (error) {
    if (!(error instanceof TwiddleError && error.kind === 'layout' && hasDefaultLayout(options))) throw error;
    throw doesNotFit(loaded, contract.bufferBytesWith(trailing));
  }
}

function attemptsOf(passings: readonly Passing[], rejections: readonly string[]): Attempt[] {
  const cyclesAt = (form: string): number[] =>
    passings.flatMap(({ statement, cycle }) => (statement.form === form ? cycle : []));
  const starts = cyclesAt('begin');
  const codes = passings.flatMap(({ value }) => (value === undefined ? [] : Number(value)));
  // Up to the start of the next one, so that the rejected attempts are all that a luckier signature saves.
  return cyclesAt('end').map((end, index) => ({
    cycles: (starts[index + 1] ?? end) - starts[index]!,
    rejection: rejections[codes[index]! - 1] ?? null,
  }));
}

export class SchemeRunner {
  readonly #loaded: Loaded;
  readonly #scheme: Scheme;
  readonly #timer: RegionTimer;

  constructor(loaded: Loaded, scheme: Scheme) {
    this.#loaded = loaded;
    this.#scheme = scheme;
    this.#timer = new RegionTimer(loaded.program, [...scheme.regions, 'rejection']);
  }

  /** Runs the call that has been entered. */
  *running(
    call: ContractCall,
    options: CallOptions,
    onPass?: (passing: Passing) => void,
  ): Slices<SchemeFigures & { regions: Record<string, number> }> {
    const passings: Passing[] = [];
    const regions = yield* this.#timer.running((passing) => {
      onPass?.(passing);
      if (!('kind' in passing.statement) || passing.statement.kind === 'attempt') passings.push(passing);
    });
    const { cycles, fault } = this.#loaded.program.machine.state();
    if (fault?.kind === 'stack-overflow' && hasDefaultLayout(options)) throw doesNotFit(this.#loaded, call.bufferBytes);
    const figures = { regions, hashShare: (regions.hash ?? 0) / cycles };
    if (!this.#scheme.attempts) return figures;
    const { mean, rejections } = this.#scheme.attempts;
    const attempts = attemptsOf(passings, rejections);
    return { ...figures, attempts, signing: signingCost([{ cycles, attempts }], mean) };
  }
}
