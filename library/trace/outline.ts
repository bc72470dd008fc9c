// The coarse shape of a run, and how to cut a long one into excerpts that can each be traced in full.

import { CPUS } from '../../emulator/boards.ts';
import type { Program } from '../machine/index.ts';
import type { Slices } from '../slices.ts';
import type { Region } from './model.ts';
import { Probes } from './probes.ts';
import { RegionList } from './region-list.ts';
import { STAGES } from './vocabulary.ts';
import { takeValue, watchesOf } from './watches.ts';

const MOST_OF_ONE_KIND = 600;
const SHORTEST_EXCERPT = 100;
/** What must be cut anywhere is cut this much finer than the longest excerpt, which makes seeking as much faster. */
const PIECES = 5;

/** `regions` without those kinds, and without anything inside them. */
function without(regions: readonly Region[], isTooMany: (kind: string) => boolean): Region[] {
  const outline: Region[] = [];
  const newIndices = new Map([[-1, -1]]);
  for (const [index, region] of regions.entries()) {
    const parent = newIndices.get(region.parent);
    if (parent === undefined || isTooMany(region.kind)) continue;
    newIndices.set(index, outline.push({ ...region, parent }) - 1);
  }
  return outline;
}

/** Runs the call that `program` has entered to its end. Gives its regions, but not the kinds that are too many to draw. */
export function* outlining({ annotations, board, machine }: Program): Slices<Region[]> {
  const regions = new RegionList();
  const counts = new Map<string, number>();
  const isTooMany = (kind: string): boolean => counts.get(kind)! > MOST_OF_ONE_KIND;
  const watches = watchesOf(annotations.filter(({ statement }) => statement.form !== 'let'));
  yield* new Probes(watches, CPUS[board.cpu].registerBits).running(machine, (hit) => {
    const { watch, position, cycle, evaluate } = hit;
    const { statement } = watch.annotation;
    if (statement.form === 'begin') {
      counts.set(statement.kind, (counts.get(statement.kind) ?? 0) + 1);
      const formulas = isTooMany(statement.kind) ? [] : Object.entries(statement.keys);
      const keys = formulas.map(([key, formula]) => [key, Number(evaluate(formula, watch.scope.argument))] as const);
      regions.begin(statement.kind, Object.fromEntries(keys), { position, cycle });
    } else if (statement.form === 'end') {
      const ended = regions.end(statement.kind, { position, cycle });
      // Dropping them at once keeps a loop that never ends from filling the memory.
      if (ended >= 0 && isTooMany(statement.kind)) regions.all.length = ended;
    } else {
      takeValue(hit);
    }
  });
  return without(regions.all, isTooMany);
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
    const start = ends.at(-1) ?? from;
    const piece = to - start > longest ? Math.ceil(longest / PIECES) : Infinity;
    for (let end = start + piece; end < to - SHORTEST_EXCERPT; end += piece) ends.push(end);
    // The few instructions that return from a function stay with its last stage.
    if (to - (ends.at(-1) ?? -Infinity) < SHORTEST_EXCERPT) ends.pop();
    return [...ends, to];
  };
  return cut(0, length, -1);
}
