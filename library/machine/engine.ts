// The compiled emulator. wasm/abi/twiddle.h documents its functions.

import { bytesOfDataUrl } from '../data-url.ts';

export interface Engine {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  twiddle_input(bytes: number): number;
  twiddle_load(board: number, ramAddress: number, ramBytes: number): number;
  twiddle_symbol(): bigint;
  twiddle_begin_call(buffers: number, stack: number): void;
  twiddle_add_integer(value: bigint, bytes: number): void;
  twiddle_add_buffer(): bigint;
  twiddle_enter(address: number, maxCycles: bigint): number;
  twiddle_reset(maxCycles: bigint): number;
  twiddle_run(instructions: bigint): number;
  twiddle_seek(position: bigint): number;
  twiddle_record(logsSteps: number): void;
  twiddle_profile(): void;
  twiddle_profile_table(table: number): number;
  twiddle_status(): number;
  twiddle_read(address: number, bytes: number): number;
  twiddle_write(address: number): number;
  twiddle_set_register(number: number, value: number): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module travels inside a script, so Node, browsers and users' bundlers all load it in the same way. */
async function compile(): Promise<WebAssembly.Module> {
  const { default: dataUrl } = await import('../../wasm/prebuilt/emulator.wasm?inline');
  return WebAssembly.compile(bytesOfDataUrl(dataUrl));
}

/** Starts compiling the emulator, if that has not begun. Call it early to overlap it with other loading. */
export function compileEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= compile());
}

export async function createEngine(): Promise<Engine> {
  const instance = await WebAssembly.instantiate(await compileEngine());
  const engine = instance.exports as unknown as Engine;
  engine._initialize();
  return engine;
}
