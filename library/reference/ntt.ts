// Number-theoretic transforms as FIPS 203 and 204 define them, for any suitable prime and any power of two n.

import { TwiddleError } from '../errors.ts';
import { checkCoefficients, checkMadeBy, expectThat } from '../misuse.ts';
import { bitReverse, inverse, mod, multiply, power } from './modular.ts';
import { scaled } from './polynomial.ts';

/** Modulo q, xⁿ + 1 splits into 2^layers factors. `root` has order 2^(layers + 1). */
export interface Ring {
  readonly q: number;
  readonly root: number;
  readonly layers: number;
  /** It is xⁿ − 1 that splits, and `root` has order 2^layers. */
  readonly isCyclic?: boolean;
}

export const KYBER: Ring = { q: 3329, root: 17, layers: 7 };
/** The root's 16th power is 2, so the first three layers multiply by powers of two. */
export const RING_257: Ring = { q: 257, root: 27, layers: 7 };
export const RING_769: Ring = { q: 769, root: 7, layers: 7 };
export const RING_7681: Ring = { q: 7681, root: 62, layers: 8 };
/** The two of hks24 Figure 1, for 4 and for 8 coefficients. */
export const RING_17: Ring = { q: 17, root: 2, layers: 2 };
export const CYCLIC_17: Ring = { q: 17, root: 2, layers: 3, isCyclic: true };

/** The same transform, without its last layers. */
export function stoppedAfter(layers: number, ring: Ring): Ring {
  return { ...ring, root: power(ring.root, 2 ** (ring.layers - layers), ring.q), layers };
}

/** A prime has a number with no square root far below this, and a power of that is a root of any order. */
const MOST_CANDIDATES = 1000;

/** With a root of another order, a transform would be wrong without a sign of it. */
function checkRing(ring: Ring): void {
  checkMadeBy('The ring', ring, 'layers', 'reference.ntt.KYBER or the like');
  const { q, root, layers, isCyclic } = ring;
  for (const [name, value] of Object.entries({ q, root, layers })) {
    expectThat(Number.isSafeInteger(value), `The ring's ${name}`, 'a whole number', value);
  }
  const order = 2 ** (isCyclic ? layers : layers + 1);
  const isRoot = (candidate: number): boolean => power(candidate, order / 2, q) === q - 1;
  if (isRoot(root)) return;
  const candidates = Array.from({ length: MOST_CANDIDATES }, (_, base) => power(base, Math.floor((q - 1) / order), q));
  const example = candidates.find(isRoot);
  const advice = example ? `${example} would do` : `There is one only if q is 1 more than a multiple of ${order}`;
  throw new TwiddleError(
    'usage',
    `${layers} layers need a root of order ${order} modulo ${q}, and ${root} is none. ${advice}.`,
  );
}

/** The twiddle factors in the order of use. Block j of layer l takes entry 2^l + j. */
export function zetas(ring: Ring): number[] {
  checkRing(ring);
  const { q, root, layers, isCyclic } = ring;
  // Reversing 2^l + j puts the bit 2^l lowest of all that are set. A cyclic transform does without it.
  const exponent = (reversed: number): number => (isCyclic ? (reversed & (reversed - 1)) / 2 : reversed);
  const powers = [1];
  while (powers.length < 2 ** layers) powers.push(multiply(powers.at(-1)!, root, q));
  return powers.map((_, k) => powers[exponent(bitReverse(k, layers))]!);
}

/** Calls `butterfly` for each pair of a layer, with its block's entry of `factors`. */
function forEachPair(
  n: number,
  layer: number,
  factors: number[],
  butterfly: (top: number, bottom: number, zeta: number) => void,
): void {
  const span = n >> (layer + 1);
  for (let first = 0, entry = 2 ** layer; first < n; first += 2 * span, entry++) {
    for (let top = first; top < first + span; top++) butterfly(top, top + span, factors[entry]!);
  }
}

/** A copy with values in [0, q), of a polynomial that the ring's layers can split. */
function residues(ring: Ring, polynomial: ArrayLike<number>): number[] {
  checkRing(ring);
  const copy = checkCoefficients(polynomial).map((coefficient) => mod(coefficient, ring.q));
  const { length } = copy;
  const fewest = 2 ** ring.layers;
  expectThat(
    length >= fewest && (length & (length - 1)) === 0,
    "A polynomial's length",
    `a power of two from ${fewest} up`,
    length,
  );
  return copy;
}

/** Natural order in, bit-reversed order out, values in [0, q). */
export function forward(ring: Ring, polynomial: ArrayLike<number>): number[] {
  const w = residues(ring, polynomial);
  const { q } = ring;
  const factors = zetas(ring);
  for (let layer = 0; layer < ring.layers; layer++) {
    forEachPair(w.length, layer, factors, (top, bottom, zeta) => {
      const product = multiply(zeta, w[bottom]!, q);
      w[bottom] = mod(w[top]! - product, q);
      w[top] = mod(w[top]! + product, q);
    });
  }
  return w;
}

/** Undoes `forward`, one layer at a time. */
export function backward(ring: Ring, transformed: ArrayLike<number>): number[] {
  const w = residues(ring, transformed);
  const { q } = ring;
  const factors = zetas({ ...ring, root: inverse(ring.root, q) });
  for (let layer = ring.layers - 1; layer >= 0; layer--) {
    forEachPair(w.length, layer, factors, (top, bottom, zeta) => {
      const difference = w[top]! - w[bottom]!;
      w[top] = mod(w[top]! + w[bottom]!, q);
      w[bottom] = multiply(difference, zeta, q);
    });
  }
  // Each layer doubled every value.
  return scaled(w, inverse(2 ** ring.layers, q), q);
}

/** The product of two transformed polynomials. The last layer's factor w leaves residues modulo x^size ∓ w. */
export function baseProduct(ring: Ring, a: ArrayLike<number>, b: ArrayLike<number>): number[] {
  const [left, right] = [residues(ring, a), residues(ring, b)];
  expectThat(right.length === left.length, "The second factor's length", String(left.length), right.length);
  const { q, layers } = ring;
  const size = left.length >> layers;
  const lastFactors = zetas(ring).slice(2 ** (layers - 1));
  return left.map((_, index) => {
    const [first, k] = [index - (index % size), index % size];
    const residue = first / size;
    const wrap = lastFactors[residue >> 1]! * (residue % 2 === 0 ? 1 : -1);
    let sum = 0;
    for (let i = 0; i < size; i++) {
      sum += multiply(multiply(left[first + i]!, right[first + ((k - i + size) % size)]!, q), i > k ? wrap : 1, q);
    }
    return mod(sum, q);
  });
}
