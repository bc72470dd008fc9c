// The simulated Verilog of native/fpga/, as named signals and a clock. wasm/fpga/simulator.cpp is the other side.

import { compile } from '../machine/index.ts';

interface Simulator {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  circuit_signals(): number;
  circuit_settle(): void;
}

const WORDS_PER_SIGNAL = 5;

let compiled: Promise<WebAssembly.Module> | undefined;

/** The simulator's memory never grows, so these views of it last. */
function signalsOf(simulator: Simulator): Map<string, Uint32Array> {
  const { buffer } = simulator.memory;
  const signals = new Map<string, Uint32Array>();
  for (let entry = new Uint32Array(buffer, simulator.circuit_signals()); entry[0];) {
    const [name, nameBytes, words, bits, rows] = entry;
    signals.set(
      new TextDecoder().decode(new Uint8Array(buffer, name, nameBytes)).replaceAll(' ', '.'),
      new Uint32Array(buffer, words, Math.ceil(bits! / 32) * rows!),
    );
    entry = entry.subarray(WORDS_PER_SIGNAL);
  }
  return signals;
}

export class Circuit {
  readonly #simulator: Simulator;
  readonly #signals: ReadonlyMap<string, Uint32Array>;

  private constructor(simulator: Simulator) {
    simulator._initialize();
    this.#simulator = simulator;
    this.#signals = signalsOf(simulator);
  }

  static async load(): Promise<Circuit> {
    compiled ??= compile(import('../../wasm/prebuilt/fpga.wasm?inline'));
    return new Circuit((await WebAssembly.instantiate(await compiled)).exports as unknown as Simulator);
  }

  #words(name: string): Uint32Array {
    const words = this.#signals.get(name);
    if (!words) throw new Error(`The Verilog has no watched signal ${name}.`);
    return words;
  }

  /** A signal of up to 53 bits, by its path, such as `unit.count`. */
  get(name: string): number {
    const [low, high = 0] = this.#words(name);
    return low! + high * 2 ** 32;
  }

  /** The first `count` fields of a wide signal, from its lowest bits up. Each has fewer than 32 bits. */
  fields(name: string, bits: number, count: number): number[] {
    const words = this.#words(name);
    return Array.from({ length: count }, (_, index) => {
      const [word, shift] = [(index * bits) >> 5, (index * bits) & 31];
      const above = shift === 0 ? 0 : (words[word + 1] ?? 0) << (32 - shift);
      return ((words[word]! >>> shift) | above) & (2 ** bits - 1);
    });
  }

  /** Sets input ports, and lets the logic follow them. */
  set(ports: Readonly<Record<string, number | bigint>>): void {
    for (const [name, value] of Object.entries(ports)) {
      const words = this.#words(name);
      for (const index of words.keys()) words[index] = Number(BigInt.asUintN(32, BigInt(value) >> BigInt(32 * index)));
    }
    this.#simulator.circuit_settle();
  }

  tick(): void {
    this.set({ clock: 1 });
    this.set({ clock: 0 });
  }
}
