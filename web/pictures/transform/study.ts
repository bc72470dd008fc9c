// All that the pictures know of a transform, worked out once for each recording.

import {
  currentOf,
  transformAt,
  type Moment,
  type PlacedButterfly,
  type Recording,
  type Transform,
} from '../../../library/index.ts';
import { oncePer } from '../reading.ts';
import { factorsOf, namedTwiddle, type Factors } from './factors.ts';
import { firstFault, type Fault } from './faults.ts';
import { generationsOf, type Generation } from './growth.ts';
import { passesOf, type Pass } from './passes.ts';

export interface Study extends Transform {
  /** Empty if the modulus is unknown. */
  readonly factors: ReadonlyMap<PlacedButterfly, Factors>;
  readonly fault?: Fault;
  readonly passes: readonly Pass[];
  readonly generations: readonly Generation[];
}

const studyOf = oncePer((transform: Transform, { trace, ending, ...recording }: Recording): Study => {
  const modulus = transform.modulus ?? recording.modulus;
  const factors = modulus ? factorsOf(transform, modulus) : new Map<PlacedButterfly, Factors>();
  // Code that gets the right answer by a way that the pictures do not know is not wrong.
  const isRight = 'verdict' in ending && ending.verdict.correct && !ending.verdict.hasNoReference;
  const last = { position: trace.steps.addresses.length, cycle: trace.steps.cycles.at(-1)! };
  return {
    ...transform,
    modulus,
    factors,
    fault: modulus && !isRight ? firstFault(transform, factors, modulus) : undefined,
    passes: passesOf(transform, last),
    generations: generationsOf(transform),
  };
});

/** The transform that the code is at, and its butterfly. The recording must have one. */
export function studyAt(recording: Recording, position: number): { study: Study; current: PlacedButterfly } {
  const transform = transformAt(recording.trace, position)!;
  return { study: studyOf(transform, recording), current: currentOf(transform.butterflies, position)! };
}

/** From when a part counts as done. */
export const endOf = ({ end }: { readonly end?: Moment }): number => end?.position ?? Infinity;

export const twiddleKnownAt = (butterfly: PlacedButterfly): number =>
  namedTwiddle(butterfly)?.position ?? endOf(butterfly);

/** The moment at which a part has the most to show. */
export const momentOf = ({ start, end }: { readonly start: Moment; readonly end?: Moment }): number =>
  end?.position ?? start.position + 1;
