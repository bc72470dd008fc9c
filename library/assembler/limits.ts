// What keeps any input, however it loops or grows, within a couple of seconds and a few hundred megabytes.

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

/** What one assembly may use in all. */
const ALLOWANCES = {
  statements: { most: 250_000, unit: 'statements, with macros, repetitions and includes expanded' },
  characters: { most: 8_000_000, unit: 'characters, with macros, repetitions and includes expanded' },
  preprocessed: { most: 8_000_000, unit: 'characters that `#include` and `#define` bring in' },
  tokens: { most: 2_000_000, unit: 'tokens for the preprocessor, with every `#define` expanded' },
  bytes: { most: 16_777_216, unit: 'bytes of code and data' },
  fixups: { most: 100_000, unit: 'values that depend on labels or later definitions' },
  steps: { most: 3_000_000, unit: 'steps to work out its symbols and addresses' },
} as const;

type Resource = keyof typeof ALLOWANCES;

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function refuseLongLine(spot: Spot): never {
  fail(spot, `the line exceeds the limit of ${grouped(LIMITS.lineCharacters)} characters`);
}

export class Budget {
  readonly #left = new Map<string, { amount: number }>(
    Object.entries(ALLOWANCES).map(([name, { most }]) => [name, { amount: most }]),
  );

  spend(resource: Resource, amount: number, spot: Spot): void {
    if ((this.#left.get(resource)!.amount -= amount) >= 0) return;
    const { most, unit } = ALLOWANCES[resource];
    fail(spot, `the program exceeds the limit of ${grouped(most)} ${unit}`);
  }
}
