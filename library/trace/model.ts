// A trace is plain data, so it can cross from a worker to a page. Pictures are pure functions of it and a position.

import type { Bounds, RegisterGroup, ValueType } from '../assembler/index.ts';

/** A point between two instructions. */
export interface Moment {
  /** How many instructions have run. */
  readonly position: number;
  readonly cycle: number;
}

/** The positions from `from` to `to`. */
export interface Window {
  readonly from: number;
  readonly to: number;
}

/** A quantity that a `let`, or a function's `in`, named when the run passed it. */
export interface TracedValue extends Moment {
  readonly name: string;
  readonly type: ValueType;
  /** For an array, its address. */
  readonly value: bigint;
  readonly bounds?: Bounds;
  /** For an array that a function takes, what its contract allows each element at entry and on return. */
  readonly contract?: { readonly entry?: Bounds; readonly exit?: Bounds };
  /** The registers that hold exactly this value, most significant first. Empty if it is in memory or computed. */
  readonly registers: RegisterGroup;
  /** The innermost region open at the time, as an index into `regions`, or -1. */
  readonly region: number;
}

export interface Region {
  readonly kind: string;
  readonly keys: Readonly<Record<string, number>>;
  readonly start: Moment;
  /** Missing if the run ended inside the region. */
  readonly end?: Moment;
  /** The region around it, as an index into `regions`, or -1. */
  readonly parent: number;
}

/** Entry i of each array is the instruction that leads from position i to position i + 1. */
export interface Steps {
  readonly addresses: Uint32Array;
  /** A bit for each register. */
  readonly reads: Uint32Array;
  readonly writes: Uint32Array;
  /** Where the bytes loaded or stored begin, if there are any. On AVR, only those in RAM count. */
  readonly dataAddresses: Uint32Array;
  readonly loadedBytes: Uint8Array;
  readonly storedBytes: Uint8Array;
  /** The cycle count at each position, so there is one more of these. */
  readonly cycles: Float64Array;
}

export interface Trace {
  readonly steps: Steps;
  /** In the order in which they began. */
  readonly regions: readonly Region[];
  /** In the order in which they were named. */
  readonly values: readonly TracedValue[];
}

/** How many of `items`, which are in order, have a position of at most `position`. */
export function countUpTo<Item>(items: ArrayLike<Item>, position: number, positionOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positionOf(items[middle]!) <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}
