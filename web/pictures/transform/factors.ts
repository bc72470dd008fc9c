// The tree of factors that a transform walks, and the twiddle factor that each place in it needs.

import { reference, type PlacedButterfly, type TracedValue, type Transform } from '../../../library/index.ts';
import { groupBy } from '../reading.ts';

const { bitReverse, centred, inverse, mod, multiply, power } = reference.modular;
const { KYBER, RING_17, RING_257, RING_769, RING_7681 } = reference.ntt;

const RINGS = [reference.dilithium.RING, KYBER, RING_17, RING_257, RING_769, RING_7681];

/** A factor x^2s − c, which its butterflies split into x^s − √c and x^s + √c, or join from them. */
export interface Split {
  readonly depth: number;
  /** Its place among the factors of its depth. Its own two are 2·node and 2·node + 1. */
  readonly node: number;
  /** In the code's order. */
  readonly butterflies: PlacedButterfly[];
}

/** What a run of layers with one kind of butterfly does. An inverse may walk two trees in turn. */
export interface Tree {
  /** Of the polynomial at the root, which is x^degree − 1 if the tree is cyclic, and otherwise x^degree + 1. */
  readonly degree: number;
  readonly isCyclic: boolean;
  /** Gentleman–Sande butterflies go from the leaves to the root. */
  readonly joins: boolean;
  /** By depth and node. Other layers, or none, do the work of those that are missing. */
  readonly splits: readonly (readonly (Split | undefined)[])[];
}

export interface Factors {
  readonly tree: Tree;
  readonly split: Split;
  /** The twiddle factor that the code used, without any R. Missing if it named none. */
  readonly twiddle?: number;
  /** The square root √c that this stands for. */
  readonly root?: number;
  /** The twiddle factor that this place needs, if the modulus has one. */
  readonly needed?: number;
}

export const namedTwiddle = ({ values }: PlacedButterfly): TracedValue | undefined =>
  values.get('twiddle') ?? values.get('twiddle_montgomery');

function plainTwiddle(butterfly: PlacedButterfly, q: number): number | undefined {
  const named = namedTwiddle(butterfly);
  if (named?.name !== 'twiddle_montgomery') return named && Number(named.value);
  return centred(multiply(mod(named.value, q), inverse(power(2, named.type.bits, q), q), q), q);
}

/**
 * Butterflies that go the usual way have one factor for each block. Cooley–Tukey ones in an inverse have one for each
 * column: they split a polynomial whose coefficients lie in bit-reversed order, `width` apart.
 */
function splitsOf({ size, isInverse }: Transform, butterflies: readonly PlacedButterfly[]): Omit<Tree, 'isCyclic'> {
  const joins = butterflies[0]!.isInverse;
  const width = joins === isInverse ? undefined : Math.min(...butterflies.map(({ top, bottom }) => bottom - top));
  const splits: (Split | undefined)[][] = [];
  for (const butterfly of butterflies) {
    const { top, bottom } = butterfly;
    const span = bottom - top;
    const depth = Math.floor(Math.log2(width ? span / width : size / (2 * span)));
    const node = width ? bitReverse(Math.floor((top % span) / width), depth) : Math.floor(top / (2 * span));
    while (splits.length <= depth) splits.push(Array<undefined>(2 ** splits.length).fill(undefined));
    (splits[depth]![node] ??= { depth, node, butterflies: [] }).butterflies.push(butterfly);
  }
  return { degree: size / (width ?? 1), joins, splits };
}

/** A twiddle factor that the code used, and its index in a table of them. */
interface Use {
  readonly entry: number;
  readonly twiddle?: number;
}

/** The root of unity that most of `uses` agree with, given any one of that order and the table that it fills. */
function likeliestRoot(root: number, order: number, q: number, table: readonly number[], uses: readonly Use[]): number {
  const logs = new Map(Array.from({ length: order }, (_, exponent) => [power(root, exponent, q), exponent]));
  // With root^k in its place, an entry root^e becomes root^(k·e). An odd e therefore tells k.
  const votes = uses.flatMap(({ entry, twiddle = NaN }) => {
    const [usual = 0, used = 0] = [logs.get(table[entry]!), logs.get(mod(twiddle, q))];
    return usual % 2 && used % 2 ? (used * power(usual, order / 2 - 1, order)) % order : [];
  });
  const [winners = [1]] = [...groupBy(votes, (vote) => vote).values()].sort((a, b) => b.length - a.length);
  return power(root, winners[0]!, q);
}

/** The twiddle factors of a tree, if the modulus has them. Their root is the reference's if it has one. */
function tableFor(tree: Tree, q: number, isInverse: boolean, uses: readonly Use[]): number[] | undefined {
  const [layers, { isCyclic }] = [tree.splits.length, tree];
  const order = 2 ** (isCyclic ? layers : layers + 1);
  const tableOf = (root: number): number[] => reference.ntt.zetas({ q, root, layers, isCyclic });
  const ring = RINGS.find((each) => each.q === q && order <= 2 ** (each.layers + 1));
  if (ring) return tableOf(power(isInverse ? inverse(ring.root, q) : ring.root, 2 ** (ring.layers + 1) / order, q));
  if ((q - 1) % order !== 0) return undefined;
  // Half of all numbers modulo a prime are no squares, so the search is short.
  const nonSquare = Array.from({ length: 100 }, (_, n) => n).find((n) => power(n, (q - 1) / 2, q) === q - 1) ?? 1;
  const root = power(nonSquare, (q - 1) / order, q);
  return tableOf(likeliestRoot(root, order, q, tableOf(root), uses));
}

/** Where only the sums of the last layer are scaled afterwards, its twiddle factor must carry the same constant. */
function foldedScale({ layers, finishes }: Transform, q: number): number {
  const last = layers.at(-1)!;
  const scaled = finishes.filter(({ kind }) => kind === 'scale');
  if (!last.isInverse || scaled.some(({ index }) => last.byWire[index]!.top !== index)) return 1;
  for (const { index, result } of scaled) {
    const sum = mod(last.byWire[index]!.values.get('top_out')?.value ?? 0, q);
    if (sum !== 0) return multiply(mod(result.value, q), inverse(sum, q), q);
  }
  return 1;
}

function walk(transform: Transform, butterflies: readonly PlacedButterfly[], q: number): [PlacedButterfly, Factors][] {
  const shape = splitsOf(transform, butterflies);
  const scale = foldedScale(transform, q);
  const places = shape.splits.flat().flatMap((split) =>
    (split?.butterflies ?? []).map((butterfly) => ({
      butterfly,
      split: split!,
      entry: 2 ** split!.depth + split!.node,
      twiddle: plainTwiddle(butterfly, q),
      carried: butterfly.column === transform.layers.length - 1 ? scale : 1,
    })),
  );
  const agreement = (twiddles: readonly number[]): number =>
    places.filter(({ entry, twiddle = NaN }) => mod(twiddle, q) === twiddles[entry]).length;
  const [best] = [false, true]
    .flatMap((isCyclic) => {
      const twiddles = tableFor({ ...shape, isCyclic }, q, transform.isInverse, places);
      return twiddles ? { isCyclic, twiddles, score: agreement(twiddles) } : [];
    })
    .sort((a, b) => b.score - a.score);
  const tree = { ...shape, isCyclic: best?.isCyclic ?? false };
  return places.map(({ butterfly, split, entry, twiddle, carried }) => {
    const root = tree.joins && twiddle ? multiply(carried, inverse(twiddle, q), q) : twiddle;
    const needed = best && centred(multiply(best.twiddles[entry]!, carried, q), q);
    return [butterfly, { tree, split, twiddle, root: root && centred(root, q), needed }];
  });
}

/** Whether a transform of this size has such a butterfly at all. */
export function isInPlace({ size }: Transform, { top, bottom }: PlacedButterfly): boolean {
  const span = bottom - top;
  return bottom < size && Number.isInteger(Math.log2(span)) && (top & span) === 0;
}

/** For each butterfly that is in place. A tree is taken to be the one that the most twiddle factors agree with. */
export function factorsOf(transform: Transform, q: number): Map<PlacedButterfly, Factors> {
  const walks = [false, true].map((joins) =>
    transform.butterflies.filter((butterfly) => butterfly.isInverse === joins && isInPlace(transform, butterfly)),
  );
  return new Map(walks.flatMap((butterflies) => (butterflies.length > 0 ? walk(transform, butterflies, q) : [])));
}
