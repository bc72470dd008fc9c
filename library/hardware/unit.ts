// The host of the polynomial arithmetic unit: it fills the RAMs, starts an operation and counts the clocks.

import { checkCoefficients, expectThat } from '../misuse.ts';
import { dilithium, modular, polynomial } from '../reference/index.ts';
import { Circuit } from './circuit.ts';
import { LANE_BITS, LANES, ROWS, stateOf, type ClockState } from './clocks.ts';

/** In the order of poly_arith.v. They replace a with: its transform, its inverse, a·b, a + b·c, a + b, a − b. */
const OPERATIONS = ['ntt', 'intt', 'multiply', 'accumulate', 'add', 'subtract'] as const;
const RAMS = ['a', 'b', 'c'] as const;

export type UnitOperation = (typeof OPERATIONS)[number];
export type Latencies = Readonly<Record<UnitOperation, number>>;

const packed = (row: readonly number[]): bigint =>
  row.reduceRight((word, each) => (word << BigInt(LANE_BITS)) | BigInt(modular.mod(each, dilithium.Q)), 0n);

export class ArithmeticUnit {
  readonly #circuit: Circuit;

  private constructor(circuit: Circuit) {
    this.#circuit = circuit;
    circuit.set({ reset: 1 });
    circuit.tick();
    circuit.set({ reset: 0 });
  }

  static async load(): Promise<ArithmeticUnit> {
    return new ArithmeticUnit(await Circuit.load());
  }

  /** Stores each coefficient's residue from 0 to q − 1. */
  write(ram: (typeof RAMS)[number], coefficients: ArrayLike<number>): void {
    expectThat(RAMS.includes(ram), 'The RAM', `one of ${RAMS.join(', ')}`, ram);
    const all = checkCoefficients(coefficients);
    expectThat(all.length === dilithium.N, 'The number of coefficients', String(dilithium.N), all.length);
    for (const [index, row] of polynomial.split(all, LANES).entries()) {
      this.#circuit.set({ host_write: 1 << RAMS.indexOf(ram), host_row: index, host_data: packed(row) });
      this.#circuit.tick();
    }
    this.#circuit.set({ host_write: 0 });
  }

  /** The polynomial a, in its natural order. */
  read(): number[] {
    return Array.from({ length: ROWS }, (_, row) => {
      this.#circuit.set({ host_row: row });
      this.#circuit.tick();
      return this.#circuit.fields('a', LANE_BITS, LANES);
    }).flat();
  }

  /**
   * Returns the cycles, from the edge that takes `start` to the one that stores the last row, both included.
   * `onClock` sees the state before the first and after each.
   */
  execute(operation: UnitOperation, onClock?: (state: ClockState) => void): number {
    expectThat(OPERATIONS.includes(operation), 'The operation', `one of ${OPERATIONS.join(', ')}`, operation);
    const circuit = this.#circuit;
    circuit.set({ start: 1, operation: OPERATIONS.indexOf(operation) });
    onClock?.(stateOf(circuit));
    let cycles = 0;
    do {
      circuit.tick();
      if (cycles++ === 0) circuit.set({ start: 0 });
      onClock?.(stateOf(circuit));
    } while (circuit.get('busy'));
    return cycles;
  }
}

let measured: Promise<Latencies> | undefined;

/** Each operation's cycles, by running it. */
export function measureLatencies(): Promise<Latencies> {
  return (measured ??= ArithmeticUnit.load().then(
    (unit) => Object.fromEntries(OPERATIONS.map((each) => [each, unit.execute(each)])) as Latencies,
  ));
}
