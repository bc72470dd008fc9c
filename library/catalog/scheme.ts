// What a run of a whole scheme needs beyond a kernel's: all of the RAM, strings of any length, and its attempts.

import { TwiddleError } from '../errors.ts';
import type { Argument, CallOptions, Program } from '../machine/index.ts';
import type { Slices } from '../slices.ts';
import { RegionTimer, type Passing } from '../trace/index.ts';
import { AttemptLog, signingCost, type Attempt, type SigningCost } from './attempts.ts';
import type { Contract, ContractCall, EnteredCall } from './contract.ts';
import { suggestOthers, type Entry } from './entries.ts';
import type { Data, Scheme } from './operation.ts';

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

/** Where the user has not placed the buffers or the stack, they have all the RAM that the default stack leaves. */
const hasDefaultLayout = ({ buffers, stack }: CallOptions): boolean => buffers === undefined && stack === undefined;

function doesNotFit({ entry, program: { board } }: Loaded, bufferBytes: number): TwiddleError {
  const room = (board.stack ?? board.ram.address + board.ram.bytes) - board.ram.address;
  const cause =
    bufferBytes < room
      ? `its stack and static data need more than the ${room - bufferBytes} bytes that its inputs and outputs leave`
      : `its inputs and outputs alone take ${bufferBytes} bytes, and there is room for ${room}`;
  const advice = bufferBytes < room ? suggestOthers(entry) : '';
  return new TwiddleError('layout', `${entry.id} does not fit the RAM of the ${board.title}: ${cause}.${advice}`);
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
    const log = new AttemptLog();
    const regions = yield* this.#timer.running((passing) => {
      onPass?.(passing);
      log.add(passing);
    });
    const { cycles, fault } = this.#loaded.program.machine.state();
    if (fault?.kind === 'stack-overflow' && hasDefaultLayout(options)) throw doesNotFit(this.#loaded, call.bufferBytes);
    const figures = { regions, hashShare: (regions.hash ?? 0) / cycles };
    if (!this.#scheme.attempts) return figures;
    const { mean, rejections } = this.#scheme.attempts;
    const attempts = log.attempts(rejections);
    return { ...figures, attempts, signing: signingCost([{ cycles, attempts }], mean) };
  }
}
