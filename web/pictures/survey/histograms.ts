// A survey's runs, counted by their result and by their cycles.

import type { Sample } from '../../runner/machines.ts';
import { clamp } from '../layout.ts';
import { groupBy } from '../reading.ts';
import { KINDS, RUNS_PER_KIND } from './draws.ts';

export interface Bar {
  /** The least value that it counts. */
  readonly from: number;
  readonly samples: readonly Sample[];
}

/** Only the bars that are not empty, from left to right. */
function barsOf(samples: readonly Sample[], placeOf: (sample: Sample) => number): Bar[] {
  const bars = Array.from(groupBy(samples, placeOf), ([from, inBar]) => ({ from, samples: inBar }));
  return bars.sort((a, b) => a.from - b.from);
}

export const resultOf = ({ outputs }: Sample): number => Number(Object.values(outputs)[0]);

/** A wrong run says more than a right one. */
export const exampleOf = ({ samples }: Bar): Sample => samples.find(({ correct }) => !correct) ?? samples[0]!;

export type Interval = readonly [low: number, high: number];

const BARS_PER_MODULUS = 16;

export interface Spread {
  readonly bars: readonly Bar[];
  readonly barWidth: number;
  readonly lowest: Sample;
  readonly highest: Sample;
  readonly wrong: number;
}

/**
 * A whole number of bars fills `promised`, so that none straddles a bound. Results outside `shown` are counted in the
 * bar at that end.
 */
export function spreadOf(samples: readonly Sample[], modulus: number, promised: Interval, shown: Interval): Spread {
  const [origin, range] = [promised[0], promised[1] - promised[0] + 1];
  const fine = range / Math.max(Math.round((range * BARS_PER_MODULUS) / modulus), 1);
  // A small modulus gets a bar for each result.
  const width = fine < 2 ? 1 : fine;
  const placeOf = (sample: Sample): number => {
    const result = clamp(resultOf(sample), shown[0] + width, shown[1] - width);
    return origin + Math.floor((result - origin) / width) * width;
  };
  const sorted = samples.toSorted((a, b) => resultOf(a) - resultOf(b));
  return {
    bars: barsOf(samples, placeOf),
    barWidth: width,
    lowest: sorted[0]!,
    highest: sorted.at(-1)!,
    wrong: samples.filter(({ correct }) => !correct).length,
  };
}

/** A histogram of cycles for each kind of operand. */
export function timingsOf(samples: readonly Sample[]): Bar[][] {
  return KINDS.map((_, kind) =>
    barsOf(samples.slice(kind * RUNS_PER_KIND, (kind + 1) * RUNS_PER_KIND), ({ cycles }) => cycles),
  );
}
