// How one of our figures is made.

import type { RunResult } from '../catalog/index.ts';
import type { Trial } from './bench.ts';
import type { Conditions } from './conditions.ts';
import type { Figure } from './figures.ts';

export interface Measurement {
  readonly id: string;
  readonly conditions: Conditions;
  /** `other` runs another entry under the same conditions, for a figure that is a sum. */
  readonly read: (trial: Trial, other: (id: string) => Promise<Trial>) => number | Promise<number>;
  /** What is counted, where that is not simply the whole call. */
  readonly method?: string;
}

/** A figure of the hardware, which no emulated chip gives by itself. */
interface Simulation {
  readonly compute: () => Promise<number>;
  readonly method: string;
  /** The catalog's circuit whose run it is. */
  readonly circuit?: string;
}

/** A measurement, a figure that is pure arithmetic, or the reason why there is none of ours. */
export type Recipe =
  Measurement | Simulation | { readonly value: number; readonly method: string } | { readonly reason: string };

/** The recipes for the rows of one table. */
export type TableRecipes = (figure: Figure) => Recipe | undefined;

export const wholeCall = (id: string, conditions: Conditions): Measurement => ({
  id,
  conditions,
  read: ({ result }) => result.cycles,
});

export function cyclesInRegions({ id, regions }: RunResult, kinds: readonly string[]): number {
  const missing = kinds.find((kind) => !(kind in regions));
  if (missing) throw new Error(`${id} has no region ${missing}.`);
  return kinds.reduce((sum, kind) => sum + regions[kind]!, 0);
}

export const inRegions = (id: string, conditions: Conditions, ...kinds: string[]): Measurement => ({
  id,
  conditions,
  read: ({ result }) => cyclesInRegions(result, kinds),
  method: `the cycles in ${kinds.join(' and ')}`,
});

export const outsideRegion = (id: string, conditions: Conditions, kind: string): Measurement => ({
  id,
  conditions,
  read: ({ result }) => result.cycles - cyclesInRegions(result, [kind]),
  method: `the cycles outside ${kind}`,
});

/** The value of the first key that `text` contains. */
export function choose<Value>(text: string, choices: Readonly<Record<string, Value>>): Value | undefined {
  return Object.entries(choices).find(([key]) => text.includes(key))?.[1];
}
