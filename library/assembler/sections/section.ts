// A section while it is being assembled. Most of it is fixed bytes; the few parts whose size depends on addresses
// (padding, branches that may be narrow or wide) are tails, and each tail ends a fragment.

import type { Section } from '../../elf/index.ts';
import { ByteWriter } from '../bytes.ts';
import type { AssemblySymbol } from '../expressions/symbols.ts';
import type { SourceLine, Spot } from '../text/line.ts';

export interface Position {
  readonly fragment: Fragment;
  /** Counts only the fixed bytes of the section. */
  readonly fixedOffset: number;
}

export interface Origin extends Position, Pick<SourceLine, 'file' | 'number' | 'call'> {}

export interface Fragment {
  readonly section: SectionBuilder;
  readonly index: number;
  /** The bytes of all earlier tails. */
  shift: number;
}

export interface Tail {
  readonly spot: Spot;
  /** For padding, the multiple that it pads to. */
  readonly alignment?: number;
  /** The size to start from, if the tail's own offset is not enough to measure it. */
  readonly firstGuess?: number;
  /** Its size in bytes if it starts at `offset`. */
  measure(offset: number, pass: Pass): number;
}

/** What a tail may know of the layout in progress. */
export interface Pass {
  /** How far this pass has moved the tail. */
  readonly growth: number;
  /** Where a position of the tail's own section is likely to end up. */
  estimate(position: Position): number;
}

export interface PlacedTail {
  readonly tail: Tail;
  readonly start: Position;
  byteCount: number;
}

export interface SymbolRelocation {
  readonly offset: number;
  readonly type: string;
  /** Undefined for an absolute address. */
  readonly symbol: AssemblySymbol | undefined;
  readonly addend: number;
}

export function offsetOf({ fragment, fixedOffset }: Position): number {
  return fragment.shift + fixedOffset;
}

/** Until the layout starts, a distance is known only where no tail lies between. */
export function distanceBetween(from: Position, to: Position): number | undefined {
  const { section } = from.fragment;
  const isKnown = from.fragment === to.fragment || (section === to.fragment.section && section.hasAddresses);
  return isKnown ? offsetOf(to) - offsetOf(from) : undefined;
}

export class SectionBuilder {
  readonly name: string;
  readonly kind: Section['kind'];
  alignment = 1;
  readonly fixed = new ByteWriter();
  readonly fragments: Fragment[] = [{ section: this, index: 0, shift: 0 }];
  /** One for each fragment but the last. */
  readonly tails: PlacedTail[] = [];
  /** In a code section, where the bytes of each line start. */
  readonly origins: Origin[] = [];
  readonly relocations: SymbolRelocation[] = [];
  hasAddresses = false;
  /** The fixed bytes and the tails together, once the layout has settled. */
  bytes: Uint8Array = new Uint8Array();

  constructor(name: string, kind: Section['kind']) {
    this.name = name;
    this.kind = kind;
  }

  here(): Position {
    return { fragment: this.fragments[this.fragments.length - 1]!, fixedOffset: this.fixed.length };
  }

  alignAtLeast(alignment: number): void {
    this.alignment = Math.max(this.alignment, alignment);
  }

  addTail(tail: Tail): PlacedTail {
    const placed = { tail, start: this.here(), byteCount: 0 };
    this.tails.push(placed);
    this.fragments.push({ section: this, index: this.fragments.length, shift: 0 });
    return placed;
  }
}
