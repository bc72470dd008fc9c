// The products in Dilithium's signing and verification, at each security level. Polynomials lie end to end.

import { dilithium, modular, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, type Operation, type Variant } from '../operation.ts';

const { N, Q, LEVELS } = dilithium;

type Level = keyof typeof LEVELS;
type Product = 'cs1' | 'cs2' | 'ct0' | 'ct1';

/** One source defines the function for each level, and for each product, that it serves. */
type Family = Omit<Variant, 'prepare'> & { readonly levels?: readonly Level[]; readonly products?: readonly Product[] };

// prettier-ignore
const MATRIX_VECTOR: readonly Family[] = [
];

// prettier-ignore
const CHALLENGE: readonly Family[] = [
];

const serves = <Item>(items: readonly Item[] | undefined, item: Item): boolean => items?.includes(item) ?? true;

function matrixVector(level: Level): Operation {
  return operation<{ matrix: number[]; vector: number[] }>({
    id: `dilithium${level}/matrix-vector`,
    title: `Dilithium${level}’s matrix, already transformed, times a vector`,
    symbol: `dilithium${level}_matrix_vector`,
    picture: 'stages',
    modulus: Q,
    inputs: ['matrix', 'vector'],
    outputs: ['product'],
    expected: ({ matrix, vector }) => {
      const transformed = polynomial.split(vector, N).flatMap(dilithium.ntt);
      const rows = polynomial.split(matrix, vector.length).map((row) => {
        const products = row.map((entry, index) => modular.multiply(entry, transformed[index]!, Q));
        return dilithium.inverseNtt(polynomial.sum(polynomial.split(products, N)));
      });
      return { product: congruent(rows.flat(), Q) };
    },
    variants: MATRIX_VECTOR.filter(({ levels }) => serves(levels, level)),
  });
}

function challengeProduct(level: Level, product: Product): Operation {
  return operation<{ c: number[]; vector: number[] }>({
    id: `dilithium${level}/${product}`,
    title: `Dilithium${level}’s challenge c times the vector ${product.slice(1)}`,
    symbol: `dilithium${level}_${product}`,
    picture: 'stages',
    modulus: Q,
    inputs: ['c', 'vector'],
    outputs: ['product'],
    shapes: { c: { weight: LEVELS[level].tau } },
    expected: ({ c, vector }) => {
      const products = polynomial.split(vector, N).flatMap((each) => polynomial.negacyclicProduct(c, each));
      return { product: congruent(products, Q) };
    },
    variants: CHALLENGE.filter(({ levels, products }) => serves(levels, level) && serves(products, product)),
  });
}

export default ([2, 3, 5] as const).flatMap((level) => [
  matrixVector(level),
  ...(['cs1', 'cs2', 'ct0', 'ct1'] as const).map((product) => challengeProduct(level, product)),
]);
