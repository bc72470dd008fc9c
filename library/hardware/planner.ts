// The steps that key generation, signing and verification are made of. A step is a task for each of its polynomials.

import { mlDsa, polynomial } from '../reference/index.ts';
import { ROWS } from './clocks.ts';
import type { Design, Workload } from './design.ts';
import { lastOf, Timeline, type Task, type Unit, type UnitKind } from './timeline.ts';
import type { Latencies, UnitOperation } from './unit.ts';
import {
  challengeCycles,
  codingCycles,
  hashCycles,
  MATRIX_SAMPLER,
  samplingCycles,
  wordsOf,
  type Sampler,
} from './widths.ts';

/** The tasks that make a vector's polynomials, in their order. */
export type Vector = readonly Task[];

/** bng21's Table III has one of each. */
const CODERS = ['Decoder', 'Decomposer', 'MakeHint', 'UseHint', 'Encoder'] as const;
type Coder = (typeof CODERS)[number];

const numbered = (name: string, kind: UnitKind, count: number): Unit[] =>
  Array.from({ length: count }, (_, index) => ({ name: `${name} ${index + 1}`, kind }));

export class Planner {
  readonly timeline = new Timeline();
  readonly workload: Workload;
  readonly design: Design;
  readonly parameters: (typeof mlDsa.PARAMETERS)[mlDsa.Level];
  readonly keccak: readonly Unit[];
  readonly arithmetic: readonly Unit[];
  readonly coders: readonly Unit[] = CODERS.map((name) => ({ name, kind: 'coding' }));
  readonly #latencies: Latencies;
  /** Whose steps are being placed: which attempt's, and on which arithmetic units. */
  stage: { readonly attempt?: number; readonly units: readonly Unit[] };

  constructor(workload: Workload, design: Design, latencies: Latencies) {
    this.workload = workload;
    this.design = design;
    this.parameters = mlDsa.PARAMETERS[workload.level];
    this.keccak = numbered('Keccak', 'keccak', design.keccakCores);
    this.arithmetic = numbered('Arithmetic', 'arithmetic', design.arithmeticUnits);
    this.#latencies = latencies;
    this.stage = { units: this.arithmetic };
  }

  #place(label: string, units: readonly Unit[], cycles: number, after: Vector, streamed?: Vector): Task {
    return this.timeline.place({ label, attempt: this.stage.attempt, units, cycles, after, streamed });
  }

  /** Each polynomial needs its counterparts in `operands`, and all of `after`. */
  #step(label: string, units: readonly Unit[], cycles: number, operands: readonly Vector[], after: Vector): Vector {
    return operands[0]!.map((_, index) => {
      const needed = operands.flatMap((vector) => (this.design.isEager ? vector[index]! : vector));
      return this.#place(label, units, cycles, [...needed, ...after]);
    });
  }

  #coder(coder: Coder): Unit[] {
    return this.coders.filter(({ name }) => name === coder);
  }

  compute(label: string, operation: UnitOperation, operands: readonly Vector[], after: Vector = []): Vector {
    return this.#step(label, this.stage.units, this.#latencies[operation], operands, after);
  }

  /** Each row is a product and then an accumulation for each further column. */
  multiplyByMatrix(label: string, rows: Vector, vector: Vector): Vector {
    const { multiply, accumulate } = this.#latencies;
    return this.#step(label, this.stage.units, multiply + (vector.length - 1) * accumulate, [rows], vector);
  }

  /** These units work on a row of the RAM in each clock. */
  round(label: string, coder: Coder, operands: readonly Vector[], after: Vector = []): Vector {
    return this.#step(label, this.#coder(coder), ROWS, operands, after);
  }

  decode(name: string, count: number, bits: number): Vector {
    return Array.from({ length: count }, () =>
      this.#place(`unpack ${name}`, this.#coder('Decoder'), codingCycles(bits), []),
    );
  }

  /** Each polynomial leaves as soon as it is there. */
  encode(name: string, vector: Vector, bits: number, after: Vector = []): Vector {
    return vector.map((each) =>
      this.#place(`pack ${name}`, this.#coder('Encoder'), codingCycles(bits), [each, ...after]),
    );
  }

  /** Bytes that cross the port as they are. */
  transfer(label: string, coder: Coder, bytes: number, after: Vector = []): Task {
    return this.#place(label, this.#coder(coder), wordsOf(bytes), after);
  }

  hash(name: string, bytesIn: number, bytesOut: number, after: Vector, streamed?: Vector): Task {
    return this.#place(`hash to ${name}`, this.keccak.slice(-1), hashCycles(bytesIn, bytesOut), after, streamed);
  }

  sample(name: string, sampler: Sampler, lengths: readonly number[], after: Vector): Vector {
    const core = this.keccak.slice(-1);
    return lengths.map((bytes) => this.#place(`sample ${name}`, core, samplingCycles(sampler, bytes), after));
  }

  sampleChallenge(index: number, seed: Task): Task {
    const cycles = challengeCycles(this.parameters.challengeBytes, this.workload.challenges[index]!.bytes);
    return this.#place('sample c', this.keccak.slice(-1), cycles, [seed]);
  }

  /** Gives the task that completes each row. */
  sampleMatrix(seed: Task): Vector {
    const cores = this.keccak.length > 1 ? this.keccak.slice(0, -1) : this.keccak;
    const entry = (bytes: number): Task =>
      this.#place('sample A', cores, samplingCycles(MATRIX_SAMPLER, bytes), [seed]);
    return polynomial.split(this.workload.matrixBytes, this.parameters.l).map((row) => lastOf(row.map(entry)));
  }
}
