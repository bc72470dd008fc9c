// Dilithium's pointwise product, the ways to sum such products for a row of its matrix, and the
// reduction that a sum may need.

import { dilithium, polynomial } from '../../reference/index.ts';
import { nttInC } from '../variants/avr.ts';
import { congruent } from '../expectation.ts';
import { operation, type Operation, type PlainVariant } from '../operation.ts';

const { Q } = dilithium;

const OVER_R = { scale: dilithium.R_INVERSE };

/** Each source defines both the product and its accumulating form. */
// prettier-ignore
const POINTWISE: readonly PlainVariant[] = [
  { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/dilithium/pointwise_tuned.S', constantTime: true, constants: OVER_R },
  { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/pointwise_montgomery_ct.S', constantTime: true, constants: OVER_R },
  { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/pointwise_montgomery_vt.S', constantTime: false, constants: OVER_R },
  { name: 'montgomery-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_pointwise.S', constantTime: true, constants: OVER_R },
  { name: 'tuned', cpu: 'avr', source: 'avr/dilithium/pointwise_tuned.S', constantTime: true, constants: OVER_R },
  { name: 'montgomery-ct', cpu: 'avr', source: 'avr/dilithium/pointwise_montgomery_ct.S', constantTime: true, constants: OVER_R },
  { name: 'barrett-ct', cpu: 'avr', source: 'avr/dilithium/pointwise_barrett_ct.S', constantTime: true, constants: { scale: 1 } },
  { ...nttInC('dilithium', 'barrett'), constants: { scale: 1 } },
  { ...nttInC('dilithium', 'montgomery'), constants: OVER_R },
];

const pointwise = operation<{ a: number[]; b: number[] }>({
  id: 'dilithium/pointwise',
  title: 'Dilithium’s product of two transformed polynomials',
  symbol: 'dilithium_pointwise',
  picture: 'stages',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['c', 'scale'],
  expected: ({ a, b }, { scale }) => ({ c: congruent(dilithium.innerProduct(a, b, scale), Q) }),
  variants: POINTWISE,
});

const accumulate = operation<{ c: number[]; a: number[]; b: number[] }>({
  id: 'dilithium/pointwise-accumulate',
  title: 'Dilithium’s product of two transformed polynomials, added to a third',
  symbol: 'dilithium_pointwise_accumulate',
  picture: 'stages',
  modulus: Q,
  inputs: ['c', 'a', 'b'],
  outputs: ['c', 'scale'],
  expected: ({ c, a, b }, { scale }) => ({ c: congruent(polynomial.sum([c, dilithium.innerProduct(a, b, scale)]), Q) }),
  variants: POINTWISE,
});

const reduce = operation<{ a: number[] }>({
  id: 'dilithium/reduce',
  title: 'A polynomial brought close to zero modulo Dilithium’s q',
  symbol: 'dilithium_reduce',
  picture: 'stages',
  modulus: Q,
  inputs: ['a'],
  outputs: ['a'],
  expected: ({ a }) => ({ a: congruent(a, Q) }),
  variants: [
    { name: 'shift', cpu: 'cortex-m3', source: 'armv7m/dilithium/reduce.S', constantTime: true },
    { name: 'shift-c', cpu: 'avr', source: 'c/ntt/dilithium_reduce.c', constantTime: true },
  ],
});

function rowProduct(level: string): Operation {
  return operation<{ row: number[]; vector: number[] }>({
    id: `dilithium${level}/row-product`,
    title: `A row of Dilithium${level}’s matrix times a transformed vector`,
    symbol: `dilithium${level}_row_product`,
    picture: 'stages',
    modulus: Q,
    inputs: ['row', 'vector'],
    outputs: ['c', 'scale'],
    expected: ({ row, vector }, { scale }) => ({ c: congruent(dilithium.innerProduct(row, vector, scale), Q) }),
    // prettier-ignore
    variants: [
      { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/dilithium/row_product_tuned.S', constantTime: true, constants: OVER_R },
      { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/row_product_ct.S', constantTime: true, constants: OVER_R },
      { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/row_product_vt.S', constantTime: false, constants: OVER_R },
    ],
  });
}

export default [pointwise, accumulate, reduce, ...Object.keys(dilithium.LEVELS).map(rowProduct)];
