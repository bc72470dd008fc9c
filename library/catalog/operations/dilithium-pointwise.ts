import { dilithium } from '../../reference/index.ts';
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
  expected: ({ a, b }, { scale }) => ({ c: congruent(dilithium.innerProduct(a, b, scale), Q) }),
  // prettier-ignore
  variants: [
    { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/pointwise_montgomery_ct.S', constantTime: true, constants: { scale: dilithium.R_INVERSE } },
    { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/pointwise_montgomery_vt.S', constantTime: false, constants: { scale: dilithium.R_INVERSE } },
    { name: 'montgomery-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_pointwise.S', constantTime: true, constants: { scale: dilithium.R_INVERSE } },
    { name: 'montgomery-ct', cpu: 'avr', source: 'avr/dilithium/pointwise_montgomery_ct.S', constantTime: true, constants: { scale: dilithium.R_INVERSE } },
    { name: 'barrett-ct', cpu: 'avr', source: 'avr/dilithium/pointwise_barrett_ct.S', constantTime: true, constants: { scale: 1 } },
  ],
});
