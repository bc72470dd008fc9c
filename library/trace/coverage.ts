// Which cycles of a run lie in one kind of region. It takes two numbers for each region, however long the run.

import { countUpTo } from './model.ts';
import type { Passing } from './region-timer.ts';

export class Coverage {
  readonly #kind: string;
  readonly #starts: number[] = [];
  /** Entry i is the cycles of the first i regions. */
  readonly #sums = [0];
  #depth = 0;

  constructor(kind: string) {
    this.#kind = kind;
  }

  /** Takes all that a run passes, in order. */
  note({ statement, cycle }: Passing): void {
    if (!('kind' in statement) || statement.kind !== this.#kind) return;
    if (statement.form === 'begin') {
      if (this.#depth++ === 0) this.#starts.push(cycle);
    } else if (this.#depth > 0 && --this.#depth === 0) {
      this.#sums.push(this.#sums.at(-1)! + cycle - this.#starts.at(-1)!);
    }
  }

  cyclesBetween(from: number, to: number): number {
    return this.#cyclesBefore(to) - this.#cyclesBefore(from);
  }

  #cyclesBefore(cycle: number): number {
    const begun = countUpTo(this.#starts, cycle, (start) => start);
    if (begun === 0) return 0;
    return Math.min(this.#sums[begun - 1]! + cycle - this.#starts[begun - 1]!, this.#sums[begun] ?? Infinity);
  }
}
