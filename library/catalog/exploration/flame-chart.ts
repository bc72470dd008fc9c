// A window of a timeline, cut down to what a screen can show.

import type { CallSpan, Coverage, CycleWindow, Timeline } from '../../trace/index.ts';

export interface ChartSpan extends CallSpan {
  readonly kind: 'hashing' | 'kernel' | 'other';
}

/** A narrow stretch of the window. */
export interface ChartColumn extends CycleWindow {
  /** The first position in it or after it. */
  readonly position: number;
  readonly stackBytes: number;
  /** From 0 to 1. */
  readonly hashShare: number;
}

export interface Chart extends CycleWindow {
  /** By depth, each in order. */
  readonly rows: readonly (readonly ChartSpan[])[];
  readonly columns: readonly ChartColumn[];
}

/** What tells the kinds of span apart. */
export interface Kinds {
  readonly hashing: Coverage;
  /** Those that hold a region. Saving their registers is outside it, but they are hashing all the same. */
  readonly hashFunctions: ReadonlySet<string>;
  /** The functions that have a contract. */
  readonly kernels: ReadonlySet<string>;
}

/** What a hash function calls lies wholly inside its region. */
const ALL_HASHING = 0.999;

const lengthOf = ({ start, end }: CallSpan): number => end.cycle - start.cycle;

/** Joins neighbours that are each shorter than `grain`, and drops what is still too short to see. */
function thinned(row: readonly CallSpan[], grain: number): CallSpan[] {
  const joined: CallSpan[] = [];
  let isCrowd = false;
  for (const span of row) {
    const last = joined.at(-1);
    const isShort = lengthOf(span) < grain;
    const isNear = last && span.start.cycle - last.end.cycle < grain / 2;
    if (isNear && isCrowd && isShort && (last.name === span.name || lengthOf(last) < grain)) {
      const name = last.name === span.name ? last.name : undefined;
      joined[joined.length - 1] = { ...last, name, calls: last.calls + span.calls, end: span.end };
    } else {
      joined.push(span);
    }
    isCrowd = isShort;
  }
  return joined.filter((span) => lengthOf(span) >= grain / 4);
}

function columnsOf(timeline: Timeline, window: CycleWindow, grain: number, coverage: Coverage): ChartColumn[] {
  const each = Math.max(Math.floor(grain / timeline.grain), 1);
  const cycleAt = (index: number): number => Math.min(timeline.from + index * timeline.grain, timeline.to);
  const columns: ChartColumn[] = [];
  const first = Math.max(Math.floor((window.from - timeline.from) / timeline.grain / each) * each, 0);
  for (let index = first; index < timeline.stackBytes.length && cycleAt(index) < window.to; index += each) {
    const [from, to] = [cycleAt(index), cycleAt(index + each)];
    columns.push({
      from,
      to,
      position: timeline.positions[index]!,
      stackBytes: Math.max(...timeline.stackBytes.slice(index, index + each)),
      hashShare: coverage.cyclesBetween(from, to) / (to - from),
    });
  }
  return columns;
}

function kindOf(span: CallSpan, { hashing, hashFunctions, kernels }: Kinds): ChartSpan['kind'] {
  const { name, depth, start, end } = span;
  const share = hashing.cyclesBetween(start.cycle, end.cycle) / lengthOf(span);
  if (name === undefined) return share > 0.5 ? 'hashing' : 'other';
  if (hashFunctions.has(name) || share > ALL_HASHING) return 'hashing';
  return depth > 0 && kernels.has(name) ? 'kernel' : 'other';
}

export function chartOf(timeline: Timeline, window: CycleWindow, grains: number, kinds: Kinds): Chart {
  const grain = (window.to - window.from) / grains;
  const rows: CallSpan[][] = [];
  for (const span of timeline.spans) {
    if (span.end.cycle > window.from && span.start.cycle < window.to) (rows[span.depth] ??= []).push(span);
  }
  return {
    from: window.from,
    to: window.to,
    rows: Array.from(rows, (row = []) => thinned(row, grain).map((span) => ({ ...span, kind: kindOf(span, kinds) }))),
    columns: columnsOf(timeline, window, grain, kinds.hashing),
  };
}
