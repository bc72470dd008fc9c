// The two steps of the Plantard kernels' base product, which ML-KEM calls apart (haz24, section 4.3.4).

import { modular, ntt, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, type Operation } from '../operation.ts';

type Polynomials<Names extends string> = Record<Names, number[]>;

const { q } = ntt.KYBER;
const X = Array.from({ length: 256 }, (_, index) => index % 2);
const constants = { scale: modular.inverse(-(2 ** 32), q) };

/** For each residue b0 + b1·x modulo x² − z, this is b1·z: the constant term of its product with x. */
const twisted = (b: readonly number[]): number[] =>
  ntt.baseProduct(ntt.KYBER, X, b).flatMap((value, index) => (index % 2 === 0 ? modular.centred(value, q) : []));

const product = (a: readonly number[], b: readonly number[], scale: number): number[] =>
  polynomial.scaled(ntt.baseProduct(ntt.KYBER, a, b), scale, q);

function described(step: string): Pick<Operation, 'id' | 'symbol' | 'modulus' | 'picture' | 'variants'> {
  const variant = { name: 'plantard', constantTime: true, ...(step !== 'precompute' && { constants }) };
  return {
    id: `kyber/${step}`,
    symbol: `kyber_${step}`,
    modulus: q,
    picture: 'stages',
    variants: [
      { ...variant, cpu: 'cortex-m3', source: 'armv7m/ntt16/basemul_plantard_3329.S' },
      { ...variant, cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_basemul_plantard_3329.S' },
    ],
  };
}

export default [
  operation<Polynomials<'b'>>({
    ...described('precompute'),
    title: 'Kyber’s NTT: what all products with one transformed polynomial share',
    inputs: ['b'],
    outputs: ['b_twisted'],
    expected: ({ b }) => ({ b_twisted: congruent(twisted(b), q) }),
  }),
  operation<Polynomials<'a' | 'b'>>({
    ...described('asymmetric'),
    title: 'Kyber’s NTT: a product with a polynomial that has been prepared',
    inputs: ['a', 'b'],
    outputs: ['c', 'scale'],
    prepare: ({ b }) => ({ b_twisted: twisted(b) }),
    expected: ({ a, b }, { scale }) => ({ c: congruent(product(a, b, scale!), q) }),
  }),
  operation<Polynomials<'c' | 'a' | 'b'>>({
    ...described('accumulate'),
    title: 'Kyber’s NTT: a product with a polynomial that has been prepared, added to a third',
    inputs: ['c', 'a', 'b'],
    outputs: ['c', 'scale'],
    prepare: ({ b }) => ({ b_twisted: twisted(b) }),
    expected: ({ c, a, b }, { scale }) => ({ c: congruent(polynomial.sum([c, product(a, b, scale!)]), q) }),
  }),
];
