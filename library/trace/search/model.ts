// What a run can be searched for. All of it is plain data, so it can cross from a page to a worker.

import type { AddressRange } from '../../../emulator/boards.ts';

export interface Watchpoint extends AddressRange {
  /** A store counts even if it leaves the value as it was. */
  readonly on: 'read' | 'write';
}

/** An instruction is wanted if any of these is true of it. */
export interface Wanted {
  readonly addresses?: readonly number[];
  readonly watchpoints?: readonly Watchpoint[];
  /** It writes this register. */
  readonly register?: number;
}

export interface Found {
  /** The moment just before the instruction. */
  readonly position: number;
  /** The index of the watchpoint that it met, if that is why. */
  readonly watchpoint?: number;
}

export interface SearchProgress {
  /** The position that the search has got to. */
  readonly reached: number;
}

export type Direction = 'forwards' | 'backwards';
