// The window of cycles that the chart shows, and how it moves.

import type { CycleWindow } from '../../library/index.ts';

const FEWEST_CYCLES = 6;
/** Few enough cycles that each instruction's name can be read. */
export const CLOSE_UP = 16;
/** Around a block that has been picked, as a share of its length. */
const MARGIN = 0.03;

export const lengthOf = ({ from, to }: CycleWindow): number => to - from;
export const middleOf = ({ from, to }: CycleWindow): number => (from + to) / 2;
export const holds = ({ from, to }: CycleWindow, cycle: number): boolean => from <= cycle && cycle <= to;
export const overlap = (a: CycleWindow, b: CycleWindow): boolean => a.from < b.to && b.from < a.to;

/** The nearest window of whole cycles inside a run of `cycles`. */
export function fitted(wanted: CycleWindow, cycles: number): CycleWindow {
  const length = Math.min(Math.max(Math.round(lengthOf(wanted)), FEWEST_CYCLES), cycles);
  const from = Math.min(Math.max(Math.round(middleOf(wanted) - length / 2), 0), cycles - length);
  return { from, to: from + length };
}

/** `cycle` stays where it is on the screen. */
export function zoomed({ from, to }: CycleWindow, factor: number, cycle: number): CycleWindow {
  return { from: cycle - (cycle - from) / factor, to: cycle + (to - cycle) / factor };
}

export const moved = ({ from, to }: CycleWindow, cycles: number): CycleWindow => ({
  from: from + cycles,
  to: to + cycles,
});

export const around = (block: CycleWindow): CycleWindow => zoomed(block, 1 / (1 + 2 * MARGIN), middleOf(block));

export const closeUp = (cycle: number): CycleWindow => ({ from: cycle - CLOSE_UP / 2, to: cycle + CLOSE_UP / 2 });
