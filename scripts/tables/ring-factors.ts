// The factors of an inverse transform that is a cyclic transform and then a twist, in any ring.

import { inverse, multiply, power } from '../../library/reference/modular.ts';
import type { Ring } from '../../library/reference/ntt.ts';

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
