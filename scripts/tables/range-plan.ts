// Chooses which reductions a tuned Cortex-M3 transform can do without, and proves the rest enough by following an
// interval for every coefficient. A size s stands for the interval from -s to s.

import { call } from './format.ts';
import { spaced } from './lists.ts';

/** A loop in a pass of two layers. It works on groups of four coefficients that lie `stride` apart. */
export interface Loop {
  readonly layer: number;
  readonly stride: number;
  /** Where the pointer stands in the first turn, and how far each turn moves it. */
  readonly start: number;
  readonly step: number;
  readonly turns: number;
  /** Where each group of a turn starts, from the pointer. Each has code of its own, which all turns share. */
  readonly groups: readonly number[];
}

export type Sizes = [number, number, number, number];

export interface Ranges {
  readonly loops: readonly Loop[];
  readonly inputSize: number;
  readonly outputSize: number;
  /** The steps that a group of this loop may take to keep its sizes down, in the code's order. */
  precautions(loop: Loop): readonly string[];
  /** Updates the sizes of the group that starts at `index`. A step that may go wrong must leave Infinity. */
  follow(sizes: Sizes, loop: Loop, index: number, taken: ReadonlySet<string>): void;
}

export interface PlannedGroup {
  readonly first: number;
  readonly taken: Set<string>;
  /** The largest size that it leaves, in any turn. */
  largest: number;
}

export interface PlannedLoop {
  readonly loop: Loop;
  readonly groups: readonly PlannedGroup[];
}

const COEFFICIENTS = 256;

/** Where each group that the loop works on starts, in the code's order. */
export const indicesOf = ({ start, step, turns, groups }: Loop): number[] =>
  spaced(turns, step).flatMap((moved) => groups.map((first) => start + moved + first));

/** A Cooley-Tukey butterfly: both results are the top, give or take the product. */
export function addProduct(sizes: Sizes, top: number, bottom: number, product: number): void {
  const size = sizes[top]! + product;
  sizes[top] = sizes[bottom] = size < 2 ** 31 ? size : Infinity;
}

function isSafe(ranges: Ranges, plan: readonly PlannedLoop[]): boolean {
  const all = Array<number>(COEFFICIENTS).fill(ranges.inputSize);
  for (const { loop, groups } of plan) {
    for (const group of groups) {
      group.largest = 0;
      for (let turn = 0; turn < loop.turns; turn++) {
        const index = loop.start + turn * loop.step + group.first;
        const sizes = [0, 1, 2, 3].map((i) => all[index + i * loop.stride]!) as Sizes;
        ranges.follow(sizes, loop, index, group.taken);
        sizes.forEach((size, i) => (all[index + i * loop.stride] = size));
        group.largest = Math.max(group.largest, ...sizes);
      }
    }
  }
  return all.every((size) => size <= ranges.outputSize);
}

/**
 * Starts with every precaution and drops each one that the others make needless. Those that run most often go first,
 * and of these the latest, because an early one serves more coefficients. Throws if no choice is safe.
 */
export function planRanges(ranges: Ranges): PlannedLoop[] {
  const plan = ranges.loops.map((loop) => ({
    loop,
    groups: loop.groups.map((first) => ({ first, taken: new Set(ranges.precautions(loop)), largest: 0 })),
  }));
  for (const { loop, groups } of plan.toReversed().sort((a, b) => b.loop.turns - a.loop.turns)) {
    for (const precaution of ranges.precautions(loop).toReversed()) {
      for (const { taken } of groups) {
        taken.delete(precaution);
        if (!isSafe(ranges, plan)) taken.add(precaution);
      }
    }
  }
  if (!isSafe(ranges, plan)) throw new Error('No choice of reductions keeps every step of this transform in range.');
  return plan;
}

/** The argument `name=023`, if the group takes the precautions `name 0`, `name 2` and `name 3`. */
export function listed({ taken }: PlannedGroup, name: string): string[] {
  const digits = [0, 1, 2, 3].filter((i) => taken.has(`${name} ${i}`)).join('');
  return digits ? [`${name}=${digits}`] : [];
}

const REMARK_COLUMN = 64;

/** A line of code, with its remark in a column. */
export function remarked(code: string, remark: string): string {
  return `${code.padEnd(REMARK_COLUMN - 1)} @ ${remark}`;
}

/** One block for each pass, around the lines of its loops. */
export function passBlocks(plan: readonly PlannedLoop[], linesOf: (planned: PlannedLoop) => string[]): string[][] {
  let pointer = 0;
  const loopLines = (planned: PlannedLoop): string[] => {
    const { start, step, turns } = planned.loop;
    const moves = start === pointer ? [] : [call('advance', start - pointer)];
    pointer = start + step * turns;
    return [...moves, ...linesOf(planned)];
  };
  return [...new Set(plan.map(({ loop }) => loop.layer))].map((layer) => {
    const loops = plan.filter(({ loop }) => loop.layer === layer);
    const opening = call('begin_pass', `layer=${layer}`, `stride=${loops[0]!.loop.stride}`);
    return [opening, ...loops.flatMap(loopLines), call('end_pass')];
  });
}
