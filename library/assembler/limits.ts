// What keeps any input, however it loops or grows, within a couple of seconds and a few hundred megabytes.

import { grouped } from '../grouped.ts';
import { fail, type Spot } from './text/line.ts';

export const LIMITS = {
  fileCharacters: 4_000_000,
  fileLines: 250_000,
  lineCharacters: 65_536,
  /** Macros, repetitions and includes inside each other. */
  nesting: 100,
  parameters: 100,
  expressionOperators: 500,
  /** Operators and symbols on the way from an expression down to a number. */
  expressionDepth: 1_000,
} as const;

export function refuseLongLine(spot: Spot): never {
  fail(spot, `the line exceeds the limit of ${grouped(LIMITS.lineCharacters)} characters`);
}

class Allowance {
  readonly #most: number;
  readonly #unit: string;
  #spent = 0;

  constructor(most: number, unit: string) {
    this.#most = most;
    this.#unit = unit;
  }

  spend(amount: number, spot: Spot): void {
    if ((this.#spent += amount) <= this.#most) return;
    fail(spot, `the program exceeds the limit of ${grouped(this.#most)} ${this.#unit}`);
  }
}

/** What one assembly may use in all. */
export class Budget {
  readonly statements = new Allowance(250_000, 'statements, with macros, repetitions and includes expanded');
  readonly characters = new Allowance(8_000_000, 'characters, with macros, repetitions and includes expanded');
  readonly preprocessed = new Allowance(8_000_000, 'characters that `#include` and `#define` bring in');
  readonly tokens = new Allowance(2_000_000, 'tokens for the preprocessor, with every `#define` expanded');
  readonly bytes = new Allowance(16_777_216, 'bytes of code and data');
  readonly fixups = new Allowance(100_000, 'values that depend on labels or later definitions');
  readonly steps = new Allowance(3_000_000, 'steps to work out its symbols and addresses');
}
