// The products in Dilithium's signing and verification, at each security level. Polynomials lie end to end.

import { dilithium, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import {
  AVR_STAGES_3329X7681,
  M4_STAGES_257,
  M4_STAGES_769,
  STAGES_257,
  STAGES_769,
  STAGES_769X3329,
} from '../variants/stages.ts';
import { operation, type Operation, type PlainVariant } from '../operation.ts';
import { nussbaumerVariant } from './nussbaumer.ts';

const { N, Q, LEVELS } = dilithium;
const { joined, negacyclicProduct, split } = polynomial;

type Level = keyof typeof LEVELS;
type Product = 'cs1' | 'cs2' | 'ct0' | 'ct1';

/** One source defines the function for each level, and for each product, that it serves. */
type Family = PlainVariant & { readonly levels?: readonly Level[]; readonly products?: readonly Product[] };

/** A Cortex-M3 product with Dilithium's own NTT: its driver, and the files that define its stages. */
function wideOnM3(name: string, driver: string, stages: readonly string[]): Family {
  const path = (file: string): string => `armv7m/dilithium/${file}.S`;
  return { name, cpu: 'cortex-m3', source: path(driver), links: stages.map(path), constantTime: name.endsWith('-ct') };
}

// prettier-ignore
const MATRIX_VECTOR: readonly Family[] = [
  wideOnM3('barrett-ct', 'matrix_vector_by_rows', ['ntt_barrett_ct', 'row_product_ct', 'intt_barrett_ct']),
  wideOnM3('barrett-vt', 'matrix_vector_by_rows', ['ntt_barrett_vt', 'row_product_vt', 'intt_barrett_vt']),
  wideOnM3('montgomery-ct', 'matrix_vector_by_entries', ['ntt_montgomery_ct', 'pointwise_montgomery_ct', 'reduce', 'intt_montgomery_ct']),
  wideOnM3('montgomery-vt', 'matrix_vector_by_entries', ['ntt_montgomery_vt', 'pointwise_montgomery_vt', 'reduce', 'intt_montgomery_vt']),
];

// prettier-ignore
const CHALLENGE: readonly Family[] = [
  { ...nussbaumerVariant('dilithium'), products: ['ct0', 'ct1'] },
  { name: 'fnt257', cpu: 'cortex-m3', source: 'armv7m/fnt/challenge_products.S', links: STAGES_257, constantTime: true, levels: [2, 5], products: ['cs1', 'cs2'] },
  { name: 'ntt769', cpu: 'cortex-m3', source: 'armv7m/ntt16/challenge_769.S', links: STAGES_769, constantTime: true, products: ['cs1', 'cs2'] },
  { name: 'ntt769x3329', cpu: 'cortex-m3', source: 'armv7m/ntt16/challenge_769x3329.S', links: STAGES_769X3329, constantTime: true, products: ['ct0', 'ct1'] },
  { ...wideOnM3('barrett-ct', 'challenge_products_barrett_ct', ['ntt_barrett_ct', 'reduce', 'pointwise_montgomery_ct', 'intt_barrett_ct']), products: ['cs1', 'cs2', 'ct0'] },
  { ...wideOnM3('barrett-vt', 'challenge_products', ['ntt_barrett_vt', 'pointwise_montgomery_vt', 'intt_barrett_vt']), products: ['ct1'] },
  { ...wideOnM3('montgomery-ct', 'challenge_products', ['ntt_montgomery_ct', 'pointwise_montgomery_ct', 'intt_montgomery_ct']), products: ['cs1', 'cs2'] },
  { ...wideOnM3('montgomery-mixed', 'challenge_products', ['ntt_montgomery_ct', 'pointwise_montgomery_vt', 'intt_montgomery_vt']), products: ['ct0'] },
  { ...wideOnM3('montgomery-vt', 'challenge_products', ['ntt_montgomery_vt', 'pointwise_montgomery_vt', 'intt_montgomery_vt']), products: ['ct1'] },
  { name: 'ntt769', cpu: 'cortex-m4', source: 'armv7m/ntt16/challenge_769.S', links: M4_STAGES_769, constantTime: true, products: ['cs1', 'cs2'] },
  { name: 'fnt257', cpu: 'cortex-m4', source: 'armv7m/fnt/m4_challenge_products.S', links: M4_STAGES_257, constantTime: true, levels: [2, 5], products: ['cs1', 'cs2'] },
  { name: 'fnt257', cpu: 'avr', source: 'avr/ntt16/products_fnt257.S', links: ['avr/ntt16/fnt257.S'], constantTime: true, levels: [2, 5], products: ['cs1', 'cs2'] },
  { name: 'ntt769', cpu: 'avr', source: 'avr/ntt16/products_ntt769.S', links: ['avr/ntt16/ntt769.S'], constantTime: true, levels: [3], products: ['cs1', 'cs2'] },
  { name: 'ntt3329x7681', cpu: 'avr', source: 'avr/ntt16/products_ntt3329x7681.S', links: AVR_STAGES_3329X7681, constantTime: true, products: ['ct0'] },
  { name: 'barrett-ct', cpu: 'avr', source: 'avr/dilithium/challenge_barrett_ct.S', links: ['ntt', 'pointwise', 'intt'].map((stage) => `avr/dilithium/${stage}_barrett_ct.S`), constantTime: true, products: ['cs1', 'cs2', 'ct0'] },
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
      const transformed = joined(split(vector, N).map(dilithium.ntt));
      const rows = split(matrix, vector.length).map((row) => dilithium.innerProduct(row, transformed));
      return { product: congruent(joined(rows.map(dilithium.inverseNtt)), Q) };
    },
    variants: MATRIX_VECTOR,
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
      const products = split(vector, N).map((each) => negacyclicProduct(c, each));
      return { product: congruent(joined(products), Q) };
    },
    variants: CHALLENGE.filter(({ levels, products }) => serves(levels, level) && serves(products, product)),
  });
}

export default ([2, 3, 5] as const).flatMap((level) => [
  matrixVector(level),
  ...(['cs1', 'cs2', 'ct0', 'ct1'] as const).map((product) => challengeProduct(level, product)),
]);
