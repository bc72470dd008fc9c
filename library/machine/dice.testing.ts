// Seeded random choices for the generators of test programs.

import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const EDGE_HALVES = [0, 1, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xfffe, 0xffff];

export class Dice {
  readonly #generator;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    this.#generator.jump(); // The first draws from neighbouring seeds are alike.
  }

  readonly word = (): number => this.#generator.next() >>> 0;

  below(limit: number): number {
    return Math.floor((this.word() / 2 ** 32) * limit);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]!);
  }

  /** A word that is often at an edge: of a carry, a sign, a shift, a saturation or a multiplier's short cut. */
  operand(): number {
    switch (this.below(8)) {
      case 0:
        return (this.below(5) - 2) >>> 0;
      case 1:
        return this.below(35);
      case 2:
        return (this.pick([1, -1]) * 2 ** this.below(32) + this.below(3) - 1) >>> 0;
      case 3:
        return ((this.pick(EDGE_HALVES) << 16) | this.pick(EDGE_HALVES)) >>> 0;
      case 4:
        return (this.word() >> this.below(32)) >>> 0;
      case 5:
        return (2 ** 31 + this.below(5) - 2) >>> 0;
      default:
        return this.word();
    }
  }
}
