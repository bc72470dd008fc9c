// The coarse shape of a run, and how to cut a long one into excerpts that can each be traced in full.

import type { Region } from './model.ts';
import { STAGES } from './vocabulary.ts';

const MOST_OF_ONE_KIND = 600;
const SHORTEST_EXCERPT = 100;

/** `regions` without the kinds that are too many to draw, and without anything inside those. */
export function outlineOf(regions: readonly Region[]): Region[] {
  const counts = new Map<string, number>();
  for (const { kind } of regions) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const outline: Region[] = [];
  const newIndices = new Map([[-1, -1]]);
  for (const [index, region] of regions.entries()) {
    const parent = newIndices.get(region.parent);
    if (parent === undefined || counts.get(region.kind)! > MOST_OF_ONE_KIND) continue;
    newIndices.set(index, outline.push({ ...region, parent }) - 1);
  }
  return outline;
}

/**
 * The positions at which excerpts end. A run is cut after each outermost region if those are stages or if it is too
 * long, so that an excerpt holds one kernel from its first instruction. What is still too long is cut after the regions
 * inside it, and failing those, anywhere.
 */
export function excerptEnds(outline: readonly Region[], length: number, longest: number): number[] {
  const hasStages = outline.some(({ kind, parent }) => parent < 0 && STAGES.includes(kind));
  const cut = (from: number, to: number, parent: number): number[] => {
    if (to - from <= longest && !(hasStages && parent < 0)) return [to];
    const ends: number[] = [];
    for (const [index, { parent: around, end }] of outline.entries()) {
      if (around === parent && end) ends.push(...cut(ends.at(-1) ?? from, end.position, index));
    }
    for (let end = (ends.at(-1) ?? from) + longest; end < to - SHORTEST_EXCERPT; end += longest) ends.push(end);
    // The few instructions that return from a function stay with its last stage.
    if (to - (ends.at(-1) ?? -Infinity) < SHORTEST_EXCERPT) ends.pop();
    return [...ends, to];
  };
  return cut(0, length, -1);
}
