import { nussbaumer, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation } from '../operation.ts';
import { nussbaumerVariant } from './nussbaumer.ts';

export default operation<{ a: number[]; b: number[] }>({
  id: 'polymul/multiply',
  title: 'A product of two polynomials modulo x²⁵⁶ + 1',
  symbol: 'polymul_multiply',
  picture: 'stages',
  inputs: ['a', 'b'],
  outputs: ['c', 'modulus'],
  expected: ({ a, b }, { modulus }) => ({ c: congruent(polynomial.negacyclicProduct(a, b, modulus), modulus!) }),
  // prettier-ignore
  variants: [
    { name: 'fnt257', cpu: 'cortex-m3', source: 'armv7m/fnt/multiply.S', links: ['armv7m/fnt/ntt.S', 'armv7m/fnt/basemul.S', 'armv7m/fnt/intt.S'], constantTime: true, constants: { modulus: 257 } },
    { ...nussbaumerVariant('multiply'), picture: 'nussbaumer', constants: { modulus: nussbaumer.MODULUS } },
  ],
});
