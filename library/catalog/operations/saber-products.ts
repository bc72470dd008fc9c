// The products in Saber's key exchange, for each of its three sizes. Polynomials lie end to end, a matrix row by row.

import { polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { AVR_STAGES_3329X7681, AVR_TUNED_3329X7681, STAGES_3329X7681 } from '../variants/stages.ts';
import { operation, type Operation, type PlainVariant } from '../operation.ts';
import { TOOM_VARIANTS } from '../variants/avr.ts';
import { nussbaumerVariant } from './nussbaumer.ts';

const N = 256;
const Q = 2 ** 13;
const P = 2 ** 10;

/** Each source defines both functions for all three sizes. */
// prettier-ignore
const VARIANTS: readonly PlainVariant[] = [
  nussbaumerVariant('saber'),
  { name: 'ntt', cpu: 'cortex-m3', source: 'armv7m/ntt16/saber.S', links: STAGES_3329X7681, constantTime: true },
  { name: 'tuned', cpu: 'avr', source: 'avr/ntt16/saber.S', links: AVR_TUNED_3329X7681, constantTime: true },
  { name: 'ntt', cpu: 'avr', source: 'avr/ntt16/saber.S', links: AVR_STAGES_3329X7681, constantTime: true },
  ...TOOM_VARIANTS,
];

function products(name: string): Operation[] {
  const subject = name.toLowerCase();
  const common = { picture: 'stages', outputs: ['product'], variants: VARIANTS } as const;
  return [
    operation<{ matrix: number[]; secret: number[] }>({
      ...common,
      id: `${subject}/matrix-vector`,
      title: `${name}’s matrix times a secret vector`,
      symbol: `${subject}_matrix_vector`,
      modulus: Q,
      inputs: ['matrix', 'secret'],
      expected: ({ matrix, secret }) => {
        const rows = polynomial.split(matrix, secret.length).map((row) => polynomial.innerProduct(row, secret, N));
        return { product: congruent(polynomial.joined(rows), Q) };
      },
    }),
    operation<{ vector: number[]; secret: number[] }>({
      ...common,
      id: `${subject}/inner-product`,
      title: `${name}’s inner product with a secret vector`,
      symbol: `${subject}_inner_product`,
      modulus: P,
      inputs: ['vector', 'secret'],
      expected: ({ vector, secret }) => ({ product: congruent(polynomial.innerProduct(vector, secret, N), P) }),
    }),
  ];
}

export default ['LightSaber', 'Saber', 'FireSaber'].flatMap(products);
