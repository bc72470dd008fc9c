// A transform's butterflies, as its annotations name them.

import { countUpTo, type Moment, type Trace, type TracedValue } from './model.ts';
import { valuesIn } from './regions.ts';

export interface Butterfly {
  /** Its index in the trace's regions. */
  readonly region: number;
  readonly layer: number;
  /** The indices of its two coefficients. */
  readonly top: number;
  readonly bottom: number;
  /** Gentleman–Sande, which multiplies after subtracting. Otherwise Cooley–Tukey, which multiplies first. */
  readonly isInverse: boolean;
  /** Given where a kernel works modulo several primes. */
  readonly modulus?: number;
  readonly start: Moment;
  /** Missing if the run ended inside it. */
  readonly end?: Moment;
}

/** In the order in which the code reaches them. */
export function butterfliesOf(trace: Trace): Butterfly[] {
  return trace.regions.flatMap(({ kind, keys, start, end }, region) => {
    const { layer, index, span, inverse = 0, modulus } = keys;
    if (kind !== 'butterfly' || layer === undefined || index === undefined || span === undefined) return [];
    return { region, layer, top: index, bottom: index + span, isInverse: inverse !== 0, modulus, start, end };
  });
}

/** The latest value of each name that the butterfly has produced by `position`. */
export function butterflyValues(trace: Trace, butterfly: Butterfly, position: number): Map<string, TracedValue> {
  const known = new Map<string, TracedValue>();
  for (const value of valuesIn(trace, butterfly.region)) if (value.position <= position) known.set(value.name, value);
  return known;
}

/** The one that the code is in, else the last that it finished, else the first. They must be in the code's order. */
export function currentOf<Part extends { readonly start: Moment }>(
  parts: readonly Part[],
  position: number,
): Part | undefined {
  // At the moment when one ends and the next begins, the finished one has more to show.
  return parts[Math.max(countUpTo(parts, position - 1, ({ start }) => start.position) - 1, 0)];
}
