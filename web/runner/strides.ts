// Steps that are longer than an instruction. Positions here are those of the whole run.

import { countUpTo, macroSpanAt, type Recording, type Region } from '../../library/index.ts';

/** `instruction`, `macro`, or a kind of region. */
export type Stride = string;

export const INSTRUCTION: Stride = 'instruction';
export const MACRO: Stride = 'macro';

/** The kinds of region in a run, from the finest to the coarsest. */
export function stridesOf({ trace, outline }: Recording): Stride[] {
  const lengths = new Map<Stride, number>();
  for (const { kind, start, end = start } of outline.concat(trace.regions)) {
    if (!lengths.has(kind)) lengths.set(kind, end.position - start.position);
  }
  return [MACRO, ...[...lengths].sort(([, a], [, b]) => a - b).map(([kind]) => kind)];
}

/** Where regions of a kind end. One that is too fine for the outline is known only within the current excerpt. */
function endsOf({ trace, outline, origin }: Recording, stride: Stride): number[] {
  const ends = (regions: readonly Region[], offset: number): number[] =>
    regions.flatMap(({ kind, end }) => (kind === stride && end ? end.position + offset : []));
  const coarse = ends(outline, 0);
  return coarse.length > 0 ? coarse : [origin, ...ends(trace.regions, origin), origin + trace.steps.addresses.length];
}

export function positionAfter(recording: Recording, stride: Stride, position: number): number {
  const { listing, trace, origin, end } = recording;
  if (stride === INSTRUCTION) return position + 1;
  if (stride === MACRO) return origin + macroSpanAt(listing, trace, position - origin).to;
  return endsOf(recording, stride).reduce(
    (best, each) => (each > position ? Math.min(best, each) : best),
    end.position,
  );
}

export function positionBefore(recording: Recording, stride: Stride, position: number): number {
  const { listing, trace, origin } = recording;
  if (stride === INSTRUCTION) return position - 1;
  if (stride === MACRO) return origin + macroSpanAt(listing, trace, position - origin - 1).from;
  return endsOf(recording, stride).reduce((best, each) => (each < position ? Math.max(best, each) : best), 0);
}

/** The last position that a run reaches within `cycle`. Outside the current excerpt, an estimate. */
export function positionAtCycle({ trace, origin, end }: Recording, cycle: number): number {
  const { cycles } = trace.steps;
  if (cycle < cycles[0]! || cycle > cycles.at(-1)!)
    return Math.min(Math.round((cycle / end.cycle) * end.position), end.position);
  return origin + countUpTo(cycles, cycle, (each) => each) - 1;
}
