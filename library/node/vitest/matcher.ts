// What the families of matchers share.

import type { MatcherState } from 'vitest';
import { TwiddleError } from '../../errors.ts';
import { shown } from '../../misuse.ts';

export interface Outcome {
  readonly pass: boolean;
  readonly message: () => string;
}

/** The matchers that an interface promises. JavaScript can pass them anything, so each checks what it gets. */
export type Implementations<Declared> = {
  readonly [Name in keyof Declared]: (this: MatcherState, received: unknown, ...args: unknown[]) => Outcome;
};

/** Thrown, not returned as a failure, which `.not` would turn into a pass. */
export function misuse(matcher: string, wanted: string, given: unknown): never {
  throw new TwiddleError('usage', `${matcher} needs ${wanted}, not ${shown(given)}.`);
}

/** Passes if there is no problem. `otherwise` is the message under `.not`. */
export function unless(problem: string | undefined, otherwise: string): Outcome {
  return { pass: problem === undefined, message: () => problem ?? otherwise };
}
