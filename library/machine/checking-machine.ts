// A second machine for a program, with the checkers: wasm/abi/checks.h, typed.

import { STOPS } from '../../emulator/protocol.ts';
import { compile, setInput, startEngine, type Engine } from './engine.ts';
import { Machine, SLICE_INSTRUCTIONS, type Stop } from './machine.ts';
import type { Program } from './program/program.ts';

interface CheckingEngine extends Engine {
  twiddle_check(): void;
  twiddle_check_to(position: number): number;
  twiddle_check_report(): number;
  twiddle_check_secrets(address: number, bytes: number): number;
}

let loading: Promise<WebAssembly.Module> | undefined;
let loaded: WebAssembly.Module | undefined;

/** The checkers are a module of their own, so that only those who use them download them. */
export async function loadCheckers(): Promise<void> {
  loaded = await (loading ??= compile(import('../../wasm/prebuilt/checker.wasm?inline')));
}

export class CheckingMachine {
  /** For entering a call and reading its state. Only `goTo` may move it. */
  readonly machine: Machine;
  readonly #engine: CheckingEngine;

  /** `loadCheckers` must have finished. */
  constructor({ bytes, board, machine: { ram } }: Program) {
    this.#engine = startEngine(new WebAssembly.Instance(loaded!), { speed: 'stepper' }) as CheckingEngine;
    this.machine = new Machine(this.#engine, bytes, board, ram);
  }

  /** For the call that has just been entered. */
  start(plan: Uint32Array): void {
    setInput(this.#engine, plan);
    this.#engine.twiddle_check();
  }

  goTo(position: number, onSlice?: (position: number) => void): Stop {
    for (let reached = this.machine.state().instructions; ; onSlice?.(reached)) {
      reached = Math.min(position, reached + SLICE_INSTRUCTIONS);
      const stop = STOPS[this.#engine.twiddle_check_to(reached)] as Stop;
      if (stop !== 'paused' || reached === position) return stop;
    }
  }

  /** It lasts until the machine is next used. */
  report(): Uint32Array {
    const pointer = this.#engine.twiddle_check_report();
    const words = new Uint32Array(this.#engine.memory.buffer, pointer);
    return words.subarray(1, 1 + words[0]!);
  }

  secrets(address: number, bytes: number): Uint8Array {
    const pointer = this.#engine.twiddle_check_secrets(address, bytes);
    return new Uint8Array(this.#engine.memory.buffer, pointer, bytes).slice();
  }
}
