// Finding one's way among a trace's regions.

import { countUpTo, type Region, type Trace, type TracedValue } from './model.ts';

/** The indices of the regions that the instruction after `position` belongs to, outermost first. */
export function regionsAt(trace: Pick<Trace, 'regions'>, position: number): number[] {
  const path: number[] = [];
  let index = countUpTo(trace.regions, position, (region) => region.start.position) - 1;
  for (; index >= 0; index = trace.regions[index]!.parent) {
    if (position < (trace.regions[index]!.end?.position ?? Infinity)) path.unshift(index);
  }
  return path;
}

/** The values named inside a region, or inside regions within it, in order. */
export function valuesIn(trace: Trace, index: number): TracedValue[] {
  const { start, end } = trace.regions[index]!;
  const upTo = (position: number): number => countUpTo(trace.values, position, (value) => value.position);
  return trace.values.slice(upTo(start.position - 1), upTo(end?.position ?? Infinity)).filter((value) => {
    let region = value.region;
    while (region > index) region = trace.regions[region]!.parent;
    return region === index;
  });
}

/** The cycles spent in regions of one kind by the time of `position`. */
export function cyclesIn(trace: Trace, kind: string, position: number): number {
  const now = trace.steps.cycles[position]!;
  const isOutermost = ({ parent }: Region): boolean =>
    parent < 0 || (trace.regions[parent]!.kind !== kind && isOutermost(trace.regions[parent]!));
  let cycles = 0;
  for (const region of trace.regions) {
    if (region.start.position > position) break;
    if (region.kind === kind && isOutermost(region))
      cycles += Math.min(region.end?.cycle ?? now, now) - region.start.cycle;
  }
  return cycles;
}
