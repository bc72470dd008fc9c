// The factors of a transform in any ring, and of an inverse that is a cyclic transform and then a twist.

import { inverse, multiply, power } from '../../library/reference/modular.ts';
import { zetas, type Ring } from '../../library/reference/ntt.ts';

const inverseRootPower = ({ q, root }: Ring, exponent: number): number => power(inverse(root, q), exponent, q);

/** A cyclic inverse's layer l uses the powers of a root of unity of order 2^(l+1). */
export const cyclicFactorOf = (ring: Ring, layer: number, column: number): number =>
  inverseRootPower(ring, 2 ** (ring.layers - layer) * column);

/** What turns a cyclic inverse into `scale` times the negacyclic one, by residue. It undoes each layer's doubling. */
export function twistFactorsOf(ring: Ring, scale: number): number[] {
  const { q, layers } = ring;
  const first = multiply(scale, inverse(2 ** layers, q), q);
  return Array.from({ length: 2 ** layers }, (_, index) => multiply(inverseRootPower(ring, index), first, q));
}

/** For `count` forward layers from `first` on: a block's factor, then those of its halves, and so on. */
export function splitFactorsOf(ring: Ring, first: number, count: number, block: number): number[] {
  const factors = zetas(ring);
  const node = 2 ** first + block;
  return Array.from({ length: count }, (_, depth) => factors.slice(node << depth, (node + 1) << depth)).flat();
}

/** For `count` layers of a cyclic inverse from `first` on. Layers 0 to 2 list only the three factors other than 1. */
export function joinFactorsOf(ring: Ring, first: number, count: number, column: number): number[] {
  if (first === 0) return [cyclicFactorOf(ring, 1, 1), cyclicFactorOf(ring, 2, 1), cyclicFactorOf(ring, 2, 3)];
  const layerAt = (depth: number): number[] =>
    Array.from({ length: 2 ** depth }, (_, index) => cyclicFactorOf(ring, first + depth, column + (index << first)));
  return Array.from({ length: count }, (_, depth) => layerAt(depth)).flat();
}
