// The four maps of hks24's product modulo x^256 + 1 and 2^24 (§2.4, §2.5, §3.2.2), each from its definition.
// All arithmetic is modulo 2^32, in signed words. Rows are polynomials modulo y^16 + 1, where y = x^16.

import { bitReverse, inverseModPowerOfTwo } from './modular.ts';
import { joined, split, sum } from './polynomial.ts';

type Words = readonly number[];
/** The point z = numerator / denominator. */
type Point = readonly [numerator: number, denominator: number];

const ROW_LENGTH = 16;
const LAYERS = 5;
const ROWS = 2 ** LAYERS;
const BLOCK = 4;
const DIAGONALS = 2 * BLOCK - 1;
// prettier-ignore
const POINTS: readonly Point[] = [[0, 1], [1, 1], [-1, 1], [2, 1], [-2, 1], [1, 2], [1, 0]];

/** Toom-4 divides by 2^3, and the inverse transform by 2^5. */
const TOOM_BITS = 3;
const SURPLUS_BITS = TOOM_BITS + LAYERS;
export const MODULUS: number = 2 ** (32 - SURPLUS_BITS);

const tabulate = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array<number>(length)
    .fill(0)
    .map((_, index) => item(index));

/** The sum of weight(i) · value(i) for i below `length`. */
function dot(length: number, weight: (index: number) => number, value: (index: number) => number): number {
  let total = 0;
  for (let index = 0; index < length; index++) total = (total + Math.imul(weight(index), value(index))) | 0;
  return total;
}

/** 8 / denominator. The denominator may hold up to three factors 2. */
export function eightOver(denominator: number): number {
  const twos = denominator & -denominator;
  return Math.imul(2 ** TOOM_BITS / twos, Number(inverseModPowerOfTwo(BigInt(denominator / twos), 32)));
}

/** The coefficient of y^exponent, for any exponent, given that y^16 = -1. */
const coefficientOf = (row: Words, exponent: number): number =>
  exponent & ROW_LENGTH ? -row[exponent & (ROW_LENGTH - 1)]! : row[exponent & (ROW_LENGTH - 1)]!;

/** The row times y^places. */
const rotate = (row: Words, places: number): number[] => row.map((_, j) => coefficientOf(row, j - places));

/** Folds a polynomial into 16 rows. Row r of the result is its value at x = y^k, where k is r bit-reversed. */
function transform(a: Words): number[][] {
  const rows = tabulate(ROW_LENGTH, (i) => tabulate(ROW_LENGTH, (j) => a[ROW_LENGTH * j + i]!));
  return tabulate(ROWS, (r) => sum(rows.map((row, i) => rotate(row, i * bitReverse(r, LAYERS)))));
}

/** 32 times the polynomial that has these values. */
function inverseTransform(values: readonly Words[]): number[] {
  const rows = tabulate(ROWS, (i) => sum(values.map((value, r) => rotate(value, -i * bitReverse(r, LAYERS)))));
  const unpadded = tabulate(ROW_LENGTH, (i) => sum([rows[i]!, rotate(rows[i + ROW_LENGTH]!, 1)]));
  return tabulate(ROW_LENGTH ** 2, (index) => unpadded[index % ROW_LENGTH]![Math.floor(index / ROW_LENGTH)]!);
}

/** z^exponent in a polynomial of this degree, with the denominator cleared. */
const power = ([numerator, denominator]: Point, exponent: number, degree = BLOCK - 1): number =>
  numerator ** exponent * denominator ** (degree - exponent);

/** 8 times the polynomial of degree 6 that is 1 at `point` and 0 at the others. */
function lagrange(point: Point): number[] {
  const numerator = POINTS.filter((other) => other !== point).reduce(
    (product, [n, d]) => [...product, 0].map((coefficient, i) => d * (product[i - 1] ?? 0) - n * coefficient),
    [1],
  );
  const valueAtPoint = dot(
    DIAGONALS,
    (i) => numerator[i]!,
    (i) => power(point, i, DIAGONALS - 1),
  );
  return numerator.map((coefficient) => Math.imul(coefficient, eightOver(valueAtPoint)));
}

/** Seven Toeplitz matrices for each row, each as its diagonals from the top right to the bottom left. */
export function homM(a: Words): number[] {
  const basis = POINTS.map(lagrange);
  const matrix = (row: Words, weights: Words): number[] =>
    tabulate(DIAGONALS, (diagonal) =>
      dot(
        DIAGONALS,
        (n) => weights[n]!,
        (n) => coefficientOf(row, BLOCK * (BLOCK - 1 - n) + diagonal - (BLOCK - 1)),
      ),
    );
  return joined(transform(a).flatMap((row) => basis.map((weights) => matrix(row, weights))));
}

/** The sum of weight(i) times block i. */
const combination = (blocks: readonly Words[], weight: (index: number) => number): number[] =>
  tabulate(BLOCK, (column) => dot(blocks.length, weight, (i) => blocks[i]![column]!));

/** Seven vectors of four words for each row. */
export function homV(a: Words): number[] {
  return joined(transform(a).flatMap((row) => POINTS.map((z) => combination(split(row, BLOCK), (i) => power(z, i)))));
}

/** Each matrix times its vector, plus `addends` if there are any. */
export function biHom(matrices: Words, vectors: Words, addends?: Words): number[] {
  const diagonals = split(matrices, DIAGONALS);
  const products = split(vectors, BLOCK).flatMap((vector, index) =>
    tabulate(BLOCK, (line) =>
      dot(
        BLOCK,
        (column) => diagonals[index]![line - column + BLOCK - 1]!,
        (column) => vector[column]!,
      ),
    ),
  );
  return products.map((product, index) => (product + (addends?.[index] ?? 0)) | 0);
}

/** homI(biHom(homM(a), homV(b))) is a·b, centred modulo 2^24. */
export function homI(products: Words): number[] {
  const values = split(products, POINTS.length * BLOCK).map((row) =>
    tabulate(BLOCK, (block) => combination(split(row, BLOCK), (p) => power(POINTS[p]!, BLOCK - 1 - block))).flat(),
  );
  return inverseTransform(values).map((scaled) => scaled >> SURPLUS_BITS);
}
