// Which multiplications of a run the pictures explain, and by what method they work. The names in the annotations
// decide.

import { CPUS, MULTIPLICATIONS, valuesIn, type Recording, type Region } from '../../../library/index.ts';
import { oncePer } from '../reading.ts';

/** Folding is any reduction that names only smaller and smaller numbers congruent to the product. */
export type Method = 'barrett' | 'montgomery' | 'plantard' | 'fraction' | 'folding';

export interface Site extends Required<Region> {
  /** Its index in the trace's regions. */
  readonly index: number;
}

export const isOneMultiplication = ({ picture, trace }: Recording): boolean =>
  picture === 'multiplication' && trace.regions.some(({ kind }) => MULTIPLICATIONS.includes(kind));

/** A kernel's one multiplication, or those of a transform's butterflies that reduce their product, in order. */
export const sitesOf: (recording: Recording) => readonly Site[] = oncePer(({ picture, trace }: Recording) => {
  const isWanted = ({ kind, parent }: Region, index: number): boolean =>
    MULTIPLICATIONS.includes(kind) &&
    (picture === 'multiplication' ||
      (picture === 'butterflies' &&
        trace.regions[parent]?.kind === 'butterfly' &&
        valuesIn(trace, index).some(({ name }) => name === 'result')));
  return trace.regions.flatMap((region, index) =>
    region.end && isWanted(region, index) ? { ...region, end: region.end, index } : [],
  );
});

export function methodOf(names: readonly string[]): Method | undefined {
  if (!names.includes('result')) return undefined;
  if (names.includes('estimate')) return 'barrett';
  if (names.includes('correction')) return 'fraction';
  if (names.includes('fraction_high')) return 'plantard';
  if (names.includes('fraction') && names.includes('fraction_rounded')) return 'plantard';
  return names.includes('quotient') ? 'montgomery' : 'folding';
}

function firstNames(recording: Recording): string[] {
  const [site] = sitesOf(recording);
  return site ? valuesIn(recording.trace, site.index).map(({ name }) => name) : [];
}

export const dropsProducts = (recording: Recording): boolean =>
  ['high_by_high', 'low_by_high', 'high_by_low', 'estimate'].every((name) => firstNames(recording).includes(name));

export const multipliesBytes = (recording: Recording): boolean =>
  CPUS[recording.cpu].registerBits === 8 && sitesOf(recording).length > 0;
