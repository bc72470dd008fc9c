// Reads what `twiddle_status` says of a machine.

import { COST_REASONS, FAULTS, STATUS_WORDS } from '../../emulator/protocol.ts';
import type { CostTerm } from './costs.ts';
import type { Engine } from './engine.ts';
import type { Fault } from './faults.ts';

/** The machine between two instructions. */
export interface MachineState {
  /** How many instructions have run, which is also the position to seek to. */
  readonly instructions: number;
  readonly cycles: number;
  /** The byte address of the next instruction. */
  readonly pc: number;
  /** By number. On Arm they include sp, lr and pc. */
  readonly registers: readonly number[];
  /** The bits of s0 to s31, and the FPSCR, where the core has them. */
  readonly floatRegisters?: readonly number[];
  readonly fpscr?: number;
  /** xPSR or SREG. */
  readonly flags: number;
  readonly sp: number;
  /** The deepest that the stack has been so far. */
  readonly stackBytes: number;
  /** The instruction that ran last, if any has. */
  readonly previous?: { readonly address: number; readonly cycles: number; readonly terms: readonly CostTerm[] };
  /** Why the next instruction cannot run, once that has been tried. */
  readonly fault?: Fault;
}

/** Without Arm's pc. */
export const REGISTER_COUNTS = { thumb: 15, avr: 32 };
export const FLOAT_REGISTERS = 32;

type Name = (typeof STATUS_WORDS)[number];
type Writable<Whole> = { -readonly [Key in keyof Whole]: Whole[Key] };

const PLACES = Object.fromEntries(STATUS_WORDS.map((name, place) => [name, place])) as Record<Name, number>;

const WORD_BYTES = 8;

/** Asking a memory for its buffer is slow, so each engine keeps a view until growth detaches it. */
const views = new WeakMap<Engine, Uint32Array<ArrayBuffer>>();

function memoryOf(engine: Engine): Uint32Array<ArrayBuffer> {
  let view = views.get(engine);
  if (!view?.length) views.set(engine, (view = new Uint32Array(engine.memory.buffer)));
  return view;
}

/** It lasts until the machine is next used. */
export class Status {
  readonly #pointer: number;
  readonly #memory: Uint32Array<ArrayBuffer>;

  constructor(engine: Engine) {
    this.#pointer = engine.twiddle_status();
    this.#memory = memoryOf(engine);
  }

  /** It is read in halves, since making a bigint is several times slower. */
  word(name: Name): number {
    const low = (this.#pointer + WORD_BYTES * PLACES[name]) >>> 2;
    return this.#memory[low]! + this.#memory[low + 1]! * 2 ** 32;
  }

  array<View>(Type: new (buffer: ArrayBuffer, start: number, length: number) => View, start: Name, length: Name): View {
    return new Type(this.#memory.buffer, this.word(start), this.word(length));
  }

  state(instructionSet: keyof typeof REGISTER_COUNTS): MachineState {
    const first = this.#pointer + WORD_BYTES * PLACES.registers;
    const registers = this.#numbers(first, REGISTER_COUNTS[instructionSet], WORD_BYTES);
    if (instructionSet === 'thumb') registers.push(this.word('pc'));
    const state: Writable<MachineState> = {
      instructions: this.word('instructions'),
      cycles: this.word('cycles'),
      pc: this.word('pc'),
      registers,
      flags: this.word('flags'),
      sp: this.word('sp'),
      stackBytes: this.word('stack-bytes'),
    };
    if (this.word('float-registers') !== 0) {
      const numbers = this.#numbers(this.word('float-registers'), FLOAT_REGISTERS + 1, 4);
      state.fpscr = numbers.pop();
      state.floatRegisters = numbers;
    }
    if (state.instructions > 0) state.previous = this.#previous();
    const kind = FAULTS[this.word('fault')]!;
    if (kind !== 'none') state.fault = { kind, detail: this.word('fault-detail') };
    return state;
  }

  #numbers(pointer: number, count: number, strideBytes: number): number[] {
    const numbers = [];
    for (let index = 0; index < count; index++) numbers.push(this.#memory[(pointer + strideBytes * index) >>> 2]!);
    return numbers;
  }

  #previous(): MachineState['previous'] {
    const bytes = new Int8Array(this.#memory.buffer, this.word('cost-terms'), 2 * this.word('cost-term-count'));
    const terms: CostTerm[] = [];
    for (let at = 0; at < bytes.length; at += 2)
      terms.push({ reason: COST_REASONS[bytes[at]!]!, cycles: bytes[at + 1]! });
    if (this.word('waiting-cycles') > 0) terms.push({ reason: 'waiting', cycles: this.word('waiting-cycles') });
    if (this.word('exception-cycles') > 0) terms.push({ reason: 'exception', cycles: this.word('exception-cycles') });
    return { address: this.word('previous-pc'), cycles: terms.reduce((sum, term) => sum + term.cycles, 1), terms };
  }
}
