// The compiled emulator. wasm/abi/twiddle.h documents its functions.

import { SPEEDS, TRANSLATION_SLOTS } from '../../emulator/protocol.ts';
import { bytesOfDataUrl } from '../data-url.ts';
import { TwiddleError } from '../errors.ts';

export interface Engine {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  twiddle_set_speed(speed: number, isEager: number, firstSlot: number): void;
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
  twiddle_resume(wasCompiled: number): number;
  twiddle_record(logsSteps: number): void;
  twiddle_watch(): void;
  twiddle_profile(): void;
  twiddle_profile_table(table: number): number;
  twiddle_status(): number;
  twiddle_read(address: number, bytes: number): number;
  twiddle_write(address: number): number;
  twiddle_set_register(number: number, value: number): void;
}

/** Results never depend on these. */
export interface Pace {
  /** The fastest way in which hot code may run. By default, `translation`. */
  readonly speed?: (typeof SPEEDS)[number];
  /** Treats all code as hot, so that short tests reach that speed. */
  readonly isEager?: boolean;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.arrayBuffer();
  const causes = 'The network may be down, or the site may have been updated';
  throw new TwiddleError('file', `The emulator could not be downloaded. ${causes}: reload the page.`);
}

/**
 * In the library a module travels inside a script, so that Node, browsers and users' bundlers all load it in the same way.
 * The app's build gives the address of a file instead.
 */
export async function compile(script: Promise<{ default: string }>): Promise<WebAssembly.Module> {
  const { default: url } = await script;
  return WebAssembly.compile(url.startsWith('data:') ? bytesOfDataUrl(url) : await download(url));
}

/** Starts compiling the emulator, if that has not begun. Call it early to overlap it with other loading. */
export function compileEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= compile(import('../../wasm/prebuilt/emulator.wasm?inline')));
}

export async function createEngine(pace?: Pace): Promise<Engine> {
  return startEngine(await WebAssembly.instantiate(await compileEngine()), pace);
}

export function startEngine(
  instance: WebAssembly.Instance,
  { speed = 'translation', isEager = false }: Pace = {},
): Engine {
  if (!SPEEDS.includes(speed)) {
    throw new TwiddleError('usage', `There is no speed "${speed}". The speeds are ${SPEEDS.join(', ')}.`);
  }
  const engine = instance.exports as unknown as Engine;
  engine._initialize();
  const firstSlot = engine.__indirect_function_table.grow(TRANSLATION_SLOTS);
  engine.twiddle_set_speed(SPEEDS.indexOf(speed), Number(isEager), firstSlot);
  return engine;
}

export function setInput(engine: Engine, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  const pointer = engine.twiddle_input(byteLength);
  new Uint8Array(engine.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
}

/** Puts translated code into the engine's table. False where the host's policy or its limits forbid compiling. */
export function install(engine: Engine, translation: Uint8Array): boolean {
  const { memory, __indirect_function_table: table } = engine;
  try {
    new WebAssembly.Instance(new WebAssembly.Module(translation as BufferSource), { e: { m: memory, t: table } });
    return true;
  } catch {
    return false;
  }
}
