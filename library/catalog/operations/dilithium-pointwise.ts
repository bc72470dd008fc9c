import { dilithium, modular } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation } from '../operation.ts';

const { Q } = dilithium;

export default operation<{ a: number[]; b: number[] }>({
  id: 'dilithium/pointwise',
  title: 'Dilithium’s product of two transformed polynomials',
  symbol: 'dilithium_pointwise',
  picture: 'stages',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['c', 'scale'],
  expected: ({ a, b }, { scale }) => {
    const scaled = a.map((each, index) => modular.multiply(modular.multiply(each, b[index]!, Q), scale!, Q));
    return { c: congruent(scaled, Q) };
  },
  // prettier-ignore
  variants: [
  ],
});
