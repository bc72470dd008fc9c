// A transform's passes over the array: the groups of coefficients that each takes together, and what it costs.

import {
  countUpTo,
  MULTIPLICATIONS,
  type Moment,
  type PlacedButterfly,
  type Region,
  type Transform,
} from '../../../library/index.ts';
import { groupBy } from '../reading.ts';

interface Interval {
  readonly start: Moment;
  readonly end: Moment;
}

/** Butterflies of one pass that feed each other. */
export interface Group {
  readonly wires: readonly number[];
  /** In the code's order. */
  readonly butterflies: readonly PlacedButterfly[];
}

export interface Pass extends Interval {
  /** Such as `layers 0–2`. */
  readonly name: string;
  /** In the code's order. A twist has none. */
  readonly butterflies: readonly PlacedButterfly[];
  readonly layerCount: number;
  readonly groups: readonly Group[];
  /** In order, each with the cycles of those before it. */
  readonly multiplications: readonly (Interval & { readonly before: number })[];
}

function groupsOf(butterflies: readonly PlacedButterfly[]): Group[] {
  const wiresByWire = new Map<number, number[]>();
  for (const { top, bottom } of butterflies) {
    const [upper = [top], lower = [bottom]] = [wiresByWire.get(top), wiresByWire.get(bottom)];
    if (upper === lower) continue;
    // The smaller group joins the larger, so that no wire moves more than lg n times.
    const [larger, smaller] = upper.length < lower.length ? [lower, upper] : [upper, lower];
    larger.push(...smaller);
    for (const wire of [top, bottom, ...smaller]) wiresByWire.set(wire, larger);
  }
  return Array.from(
    groupBy(butterflies, ({ top }) => wiresByWire.get(top)!),
    ([wires, inGroup]) => ({ wires: wires.sort((a, b) => a - b), butterflies: inGroup }),
  );
}

/** The regions of these kinds that lie in no other of them. One that never ends lasts until `last`. */
function outermost(regions: readonly Region[], kinds: readonly string[], last: Moment): Interval[] {
  const found: Interval[] = [];
  for (const { kind, start, end = last } of regions) {
    if (kinds.includes(kind) && start.position >= (found.at(-1)?.end.position ?? 0)) found.push({ start, end });
  }
  return found;
}

function passOver(transform: Transform, { start, end }: Interval, products: readonly Interval[]): Pass {
  const isInside = (part: { start: Moment }): boolean =>
    part.start.position >= start.position && part.start.position < end.position;
  const butterflies = transform.butterflies.filter(isInside);
  const layers = [...new Set(butterflies.map(({ layer }) => layer))].sort((a, b) => a - b);
  let total = 0;
  const multiplications = products.filter(isInside).map((product) => {
    const before = total;
    total += product.end.cycle - product.start.cycle;
    return { ...product, before };
  });
  const name = ['twist', `layer ${layers[0]}`][layers.length] ?? `layers ${layers[0]}–${layers.at(-1)}`;
  return { name, start, end, butterflies, layerCount: layers.length, groups: groupsOf(butterflies), multiplications };
}

/** `last` is where the trace ends. Code that names no passes has one. */
export function passesOf(transform: Transform, last: Moment): Pass[] {
  const { regions, butterflies } = transform;
  const products = outermost(regions, MULTIPLICATIONS, last);
  const named = outermost(regions, ['pass', 'twist'], last).map((each) => passOver(transform, each, products));
  if (named.flatMap((pass) => pass.butterflies).length === butterflies.length) return named;
  return [passOver(transform, { start: butterflies[0]!.start, end: butterflies.at(-1)!.end ?? last }, products)];
}

/** What a pass has spent by that cycle of the run. */
export function spentBy({ start, end, multiplications }: Pass, cycle: number): { all: number; multiplying: number } {
  const within = (interval: Interval): number =>
    Math.max(Math.min(cycle, interval.end.cycle) - interval.start.cycle, 0);
  const latest = multiplications[countUpTo(multiplications, cycle, (each) => each.start.cycle) - 1];
  return { all: within({ start, end }), multiplying: latest ? latest.before + within(latest) : 0 };
}
