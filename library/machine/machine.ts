// One emulated chip with a program loaded: the C ABI, typed.

import { BOARDS, CPUS, type AddressRange, type Board } from '../../emulator/boards.ts';
import { chipTitle, featuresOf } from '../../emulator/isa/features.ts';
import { CHECKPOINT_INTERVAL, MOST_WATCHES, PROFILE_TABLES, STOPS } from '../../emulator/protocol.ts';
import { TwiddleError } from '../errors.ts';
import { hex } from '../hex.ts';
import { checkBytes } from '../misuse.ts';
import { createEngine, install, setInput, type Engine, type Pace } from './engine.ts';
import { throwIfRefused } from './refusals.ts';
import { FLOAT_REGISTERS, REGISTER_COUNTS, Status, type MachineState } from './status.ts';

export type Stop = Exclude<(typeof STOPS)[number], 'code-ready'>;

/** A stop from which a run cannot go on. */
export type Ending = Exclude<Stop, 'paused' | 'log-full'>;

export const isEnding = (stop: Stop): stop is Ending => stop !== 'paused' && stop !== 'log-full';

/** An integer, or the contents of a new buffer to pass a pointer to. */
export type Argument = { readonly value: bigint; readonly bytes: number } | Uint8Array;

export interface CallOptions {
  /** The address from which buffers are laid out upwards. */
  readonly buffers?: number;
  /** The first address above the stack. */
  readonly stack?: number;
  readonly maxCycles?: number;
}

export interface EnteredCall {
  readonly address: number;
  readonly args: readonly Argument[];
  readonly options: CallOptions;
  /** The addresses that its buffers got. */
  readonly buffers: readonly number[];
}

export interface ResetOptions extends Pick<CallOptions, 'maxCycles'> {
  /** Ends the run as soon as this text has been printed. */
  readonly until?: string;
}

/** The logs of the last `run`, in the formats of wasm/abi/twiddle.h. They last until the machine is next used. */
export interface Logs {
  readonly steps: Uint32Array;
  readonly probes: Uint32Array;
}

/** Several seconds of a loop that never ends. */
export const DEFAULT_MAX_CYCLES = 1_000_000_000;

/** Short enough to cancel between two, even when every instruction is stepped. */
export const SLICE_INSTRUCTIONS = CHECKPOINT_INTERVAL;

const WATCH_WORDS = 3;
const MAX_WORD = 2 ** 32 - 1;

/** WebAssembly would silently wrap or round any other number. */
function checkWhole(name: string, value: number, lowest = 0, highest = MAX_WORD): number {
  if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
  const range = `${lowest} to ${highest === MAX_WORD ? hex(highest) : highest}`;
  throw new TwiddleError('usage', `${name} must be a whole number from ${range}, not ${value}.`);
}

/** `Infinity` goes as far as the run does. */
function instructionCount(name: string, value: number): bigint {
  return BigInt(
    checkWhole(name, value > Number.MAX_SAFE_INTEGER ? Number.MAX_SAFE_INTEGER : value, 0, Number.MAX_SAFE_INTEGER),
  );
}

function cycleLimit(maxCycles = DEFAULT_MAX_CYCLES): bigint {
  if (Number.isSafeInteger(maxCycles) && maxCycles >= 1) return BigInt(maxCycles);
  throw new TwiddleError('usage', `The cycle limit must be a positive whole number, not ${maxCycles}.`);
}

export class Machine {
  readonly board: Board;
  /** It is mapped beside the board's own. */
  readonly ram?: AddressRange;
  /** The latest call that was entered. */
  entered?: EnteredCall;
  readonly #engine: Engine;
  #isInCall = false;

  constructor(engine: Engine, elf: Uint8Array, board: Board, ram?: AddressRange) {
    this.board = board;
    this.ram = ram;
    this.#engine = engine;
    const boardNumber = BOARDS.findIndex(({ name }) => name === board.name);
    const ramAddress = ram ? checkWhole('The address of RAM', ram.address) : 0;
    const ramBytes = ram ? checkWhole('The size of RAM', ram.bytes, 1) : 0;
    setInput(engine, elf);
    throwIfRefused(engine.twiddle_load(boardNumber, ramAddress, ramBytes), board);
  }

  static async load(elf: Uint8Array, board: Board, ram?: AddressRange, pace?: Pace): Promise<Machine> {
    return new Machine(await createEngine(pace), elf, board, ram);
  }

  symbol(name: string): number | undefined {
    setInput(this.#engine, new TextEncoder().encode(name));
    const value = Number(this.#engine.twiddle_symbol());
    return value < 0 ? undefined : value;
  }

  /** Resets the machine and stops at a function's first instruction. Returns the addresses of the buffers. */
  enter(address: number, args: readonly Argument[], options: CallOptions = {}): number[] {
    this.#isInCall = false;
    checkWhole('The address of the function', address);
    const { buffers, stack } = options;
    const maxCycles = cycleLimit(options.maxCycles);
    this.#engine.twiddle_begin_call(
      buffers === undefined ? 0 : checkWhole('The address of the buffers', buffers, 1),
      stack === undefined ? 0 : checkWhole('The address of the stack', stack, 1),
    );
    const addresses = args.flatMap((argument) => {
      if (argument instanceof Uint8Array) return this.#addBuffer(argument);
      this.#engine.twiddle_add_integer(argument.value, checkWhole('The size of an integer', argument.bytes, 1, 8));
      return [];
    });
    throwIfRefused(this.#engine.twiddle_enter(address, maxCycles), this.board);
    this.#isInCall = true;
    this.entered = { address, args, options, buffers: addresses };
    return addresses;
  }

  /** Resets the chip, with only what is in flash in place, and stops at the start-up code's first instruction. */
  reset({ maxCycles, until }: ResetOptions = {}): void {
    this.#isInCall = false;
    if (until === '') throw new TwiddleError('usage', 'The text to run until must not be empty.');
    setInput(this.#engine, new TextEncoder().encode(until));
    throwIfRefused(this.#engine.twiddle_reset(cycleLimit(maxCycles)), this.board);
    this.#isInCall = true;
  }

  /** Runs at most this many instructions, or else one slice. */
  run(instructions: number = SLICE_INSTRUCTIONS): Stop {
    this.#requireCall();
    return this.#compileUntilStopped(
      this.#engine.twiddle_run(instructionCount('The number of instructions', instructions)),
    );
  }

  /** Runs until the function returns, the firmware ends, or either faults. */
  finish(): Ending {
    let stop: Stop;
    do stop = this.run();
    while (!isEnding(stop));
    return stop;
  }

  /** Goes backwards or forwards to the moment when `position` instructions have run, and ends any recording. */
  seek(position: number): Stop {
    this.#requireCall();
    return this.#compileUntilStopped(
      this.#engine.twiddle_seek(instructionCount('The position', position < 0 ? 0 : position)),
    );
  }

  /** Makes each `run` from here on write `logs`. `probes` is in the format of wasm/abi/twiddle.h. */
  record(probes: Uint32Array, logsSteps: boolean): void {
    this.#requireCall();
    setInput(this.#engine, probes);
    this.#engine.twiddle_record(Number(logsSteps));
  }

  /** Adds up to `MOST_WATCHES` watchpoints to the recording that has just begun, in the format of wasm/abi/twiddle.h. */
  watch(words: Uint32Array): void {
    this.#requireCall();
    checkWhole('The number of watchpoints', words.length / WATCH_WORDS, 0, MOST_WATCHES);
    setInput(this.#engine, words);
    this.#engine.twiddle_watch();
  }

  /** Adds a profile to the recording that has just begun. `request` is in the format of wasm/abi/twiddle.h. */
  profile(request: Float64Array): void {
    this.#requireCall();
    setInput(this.#engine, request);
    this.#engine.twiddle_profile();
  }

  /** A copy, in the format of wasm/abi/twiddle.h. */
  profileTable(table: (typeof PROFILE_TABLES)[number]): Float64Array {
    const pointer = this.#engine.twiddle_profile_table(PROFILE_TABLES.indexOf(table));
    if (pointer === 0) throw new TwiddleError('usage', 'No profile is being recorded: seeking ends one.');
    const numbers = new Float64Array(this.#engine.memory.buffer, pointer);
    return numbers.slice(1, 1 + numbers[0]!);
  }

  logs(): Logs {
    const status = new Status(this.#engine);
    return {
      steps: status.array(Uint32Array, 'step-log', 'step-log-words'),
      probes: status.array(Uint32Array, 'probe-log', 'probe-log-words'),
    };
  }

  state(): MachineState {
    return new Status(this.#engine).state(CPUS[this.board.cpu].instructionSet);
  }

  /** What has been printed up to this moment, read as UTF-8. */
  console(): string {
    return new TextDecoder().decode(new Status(this.#engine).array(Uint8Array, 'console', 'console-bytes'));
  }

  /** Of firmware that has exited. */
  exitCode(): number {
    return new Status(this.#engine).word('exit-code') | 0;
  }

  /** How many instructions it has ever run at the two higher speeds, replays included. The stepper ran the rest. */
  effort(): { interpreted: number; translated: number } {
    const status = new Status(this.#engine);
    return { interpreted: status.word('interpreted'), translated: status.word('translated') };
  }

  /** A copy of the guest's data. */
  read(address: number, bytes: number): Uint8Array {
    return this.view(address, bytes).slice();
  }

  /** The guest's data itself, for reading. It lasts until the machine is next used. */
  view(address: number, bytes: number): Uint8Array {
    const pointer = this.#engine.twiddle_read(checkWhole('The address', address), checkWhole('The size', bytes));
    if (pointer === 0) throw new TwiddleError('usage', `The ${bytes} bytes at ${hex(address)} are not all mapped.`);
    return new Uint8Array(this.#engine.memory.buffer, pointer, bytes);
  }

  /** After this, earlier moments can no longer be sought. */
  write(address: number, bytes: Uint8Array): void {
    this.#requireCall();
    checkBytes('What is written', bytes);
    setInput(this.#engine, bytes);
    if (this.#engine.twiddle_write(checkWhole('The address', address))) return;
    throw new TwiddleError('usage', `The ${bytes.length} bytes at ${hex(address)} are not all in RAM.`);
  }

  /** Any register but pc. After this, earlier moments can no longer be sought. */
  setRegister(register: number | 'flags', value: number): void {
    this.#requireCall();
    const flags = REGISTER_COUNTS[CPUS[this.board.cpu].instructionSet];
    const number = register === 'flags' ? flags : checkWhole('The number of the register', register, 0, flags - 1);
    this.#engine.twiddle_set_register(number, value);
  }

  /** Sets the bits of one of s0 to s31, or the FPSCR. After this, earlier moments can no longer be sought. */
  setFloatRegister(register: number | 'fpscr', value: number): void {
    this.#requireCall();
    if (!featuresOf(this.board).includes('fpu')) {
      throw new TwiddleError('usage', `The ${chipTitle(this.board)} has no floating-point registers.`);
    }
    const number =
      register === 'fpscr'
        ? FLOAT_REGISTERS
        : checkWhole('The number of the register', register, 0, FLOAT_REGISTERS - 1);
    this.#engine.twiddle_set_register(REGISTER_COUNTS.thumb + 1 + number, value);
  }

  #compileUntilStopped(code: number): Stop {
    let stop = STOPS[code]!;
    while (stop === 'code-ready') {
      const translation = new Status(this.#engine).array(Uint8Array, 'translation', 'translation-bytes');
      stop = STOPS[this.#engine.twiddle_resume(Number(install(this.#engine, translation)))]!;
    }
    return stop;
  }

  #requireCall(): void {
    if (!this.#isInCall)
      throw new TwiddleError('usage', 'No call is in progress: `enter` or `reset` must succeed first.');
  }

  #addBuffer(contents: Uint8Array): number {
    setInput(this.#engine, contents);
    const address = Number(this.#engine.twiddle_add_buffer());
    if (address < 0) throwIfRefused(-address, this.board);
    return address;
  }
}
