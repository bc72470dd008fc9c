// A signer's attempts, and what they say about the cost of any signature.

import type { Passing } from '../trace/index.ts';

export interface Attempt {
  readonly cycles: number;
  /** Of those, the ones spent hashing. */
  readonly hashCycles: number;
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

type Counts = Omit<Attempt, 'rejection'>;

/** Follows the regions `attempt` and `hash` of a run, and the value `rejection` that each attempt names. */
export class AttemptLog {
  /** The counts so far at each attempt's start, and at the latest one's end. */
  readonly #starts: Counts[] = [];
  #end?: Counts;
  readonly #codes: number[] = [];
  #hashCycles = 0;

  add({ statement, cycle, value }: Passing): void {
    if (statement.form === 'let') this.#codes.push(Number(value));
    if (!('kind' in statement)) return;
    const isBegin = statement.form === 'begin';
    if (statement.kind === 'hash') this.#hashCycles += isBegin ? -cycle : cycle;
    if (statement.kind !== 'attempt') return;
    const counts = { cycles: cycle, hashCycles: this.#hashCycles };
    if (isBegin) this.#starts.push(counts);
    else this.#end = counts;
  }

  /** Each lasts until the next starts, so that the rejected ones are all that a luckier signature saves. */
  attempts(rejections: readonly string[]): Attempt[] {
    return this.#codes.map((code, index) => {
      const [start, end] = [this.#starts[index]!, this.#starts[index + 1] ?? this.#end!];
      return {
        cycles: end.cycles - start.cycles,
        hashCycles: end.hashCycles - start.hashCycles,
        rejection: rejections[code - 1] ?? null,
      };
    });
  }
}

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
