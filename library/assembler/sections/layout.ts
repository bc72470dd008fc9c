// Finds the size of every tail. More than one layout may be consistent, so to arrive at GNU's this makes the same
// first guess and the same passes.

import type { Budget } from '../limits.ts';
import { offsetOf, type Pass, type PlacedTail, type Position, type SectionBuilder } from './section.ts';

/** Measuring a tail takes about as long as this many steps through an expression. */
const STEPS_PER_TAIL = 2;

export function layOutSections(sections: readonly SectionBuilder[], budget: Budget): void {
  const layouts = sections.filter(({ tails }) => tails.length > 0).map((section) => new Layout(section, budget));
  for (const section of sections) section.hasAddresses = true;
  // A size in one section may be a distance in another.
  for (let hasChanged = true; hasChanged;) hasChanged = layouts.filter((layout) => layout.improve()).length > 0;
  for (const section of sections) {
    for (const { tail, byteCount } of section.tails) budget.bytes.spend(byteCount, tail.spot);
    section.bytes = spreadOut(section);
  }
}

class Layout implements Pass {
  growth = 0;
  readonly #section: SectionBuilder;
  readonly #budget: Budget;
  readonly #nextCoarser: readonly number[];
  /** Of the tail being measured. Later fragments still have the shifts of the pass before. */
  #index = 0;

  constructor(section: SectionBuilder, budget: Budget) {
    this.#section = section;
    this.#budget = budget;
    this.#nextCoarser = findNextCoarser(section.tails);
    section.tails.forEach((placed, index) => {
      placed.byteCount = placed.tail.firstGuess ?? placed.tail.measure(offsetOf(placed.start), this);
      section.fragments[index + 1]!.shift = placed.start.fragment.shift + placed.byteCount;
    });
  }

  /** Measures every tail once, and says whether any size changed. */
  improve(): boolean {
    const { tails, fragments } = this.#section;
    let hasChanged = false;
    this.growth = 0;
    for (this.#index = 0; this.#index < tails.length; this.#index++) {
      const placed = tails[this.#index]!;
      this.#budget.steps.spend(STEPS_PER_TAIL, placed.tail.spot);
      const byteCount = placed.tail.measure(offsetOf(placed.start), this);
      hasChanged ||= byteCount !== placed.byteCount;
      this.growth += byteCount - placed.byteCount;
      placed.byteCount = byteCount;
      fragments[this.#index + 1]!.shift += this.growth;
    }
    return hasChanged;
  }

  /** What lies ahead will move as far as this tail has, less what the padding on the way may absorb. */
  estimate(position: Position): number {
    const end = position.fragment.index;
    let growth = end > this.#index ? this.growth : 0;
    for (let index = this.#index; index < end && growth !== 0; index = this.#nextCoarser[index]!) {
      growth -= growth % alignmentOf(this.#section.tails[index]!);
    }
    return offsetOf(position) + growth;
  }
}

const alignmentOf = ({ tail }: PlacedTail): number => tail.alignment ?? 1;

/** For each tail, the index of the next one with a larger alignment. */
function findNextCoarser(tails: readonly PlacedTail[]): number[] {
  const next = tails.map(() => tails.length);
  for (let index = tails.length - 2; index >= 0; index--) {
    let later = index + 1;
    while (later < tails.length && alignmentOf(tails[later]!) <= alignmentOf(tails[index]!)) later = next[later]!;
    next[index] = later;
  }
  return next;
}

/** The fixed bytes at their final offsets, with zeros in the place of the tails. */
function spreadOut(section: SectionBuilder): Uint8Array {
  const fixed = section.fixed.bytes;
  const bytes = new Uint8Array(offsetOf(section.here()));
  let start = 0;
  for (const { fragment, fixedOffset } of [...section.tails.map((placed) => placed.start), section.here()]) {
    bytes.set(fixed.subarray(start, fixedOffset), start + fragment.shift);
    start = fixedOffset;
  }
  return bytes;
}
