// Nests regions, as a run passes their boundaries.

import type { Moment, Region } from './model.ts';

export class RegionList {
  /** In the order in which they began. */
  readonly all: (Region & { end?: Moment })[] = [];
  /** The innermost open region, or -1. */
  open = -1;

  begin(kind: string, keys: Region['keys'], start: Moment): void {
    this.open = this.all.push({ kind, keys, start, end: undefined, parent: this.open }) - 1;
  }

  /** Returns the region that it ends, or -1. A jump out of a region skips its `end`, so those inside it end too. */
  end(kind: string, moment: Moment): number {
    let target = this.open;
    while (target >= 0 && this.all[target]!.kind !== kind) target = this.all[target]!.parent;
    for (; target >= 0 && this.open >= target; this.open = this.all[this.open]!.parent)
      this.all[this.open]!.end = moment;
    return target;
  }
}
