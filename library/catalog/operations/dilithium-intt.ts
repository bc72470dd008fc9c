import { dilithium, modular, polynomial } from '../../reference/index.ts';
import { nttInC } from '../variants/avr.ts';
import { congruent } from '../expectation.ts';
import { operation } from '../operation.ts';

const { Q } = dilithium;

/** An inverse that follows a Montgomery pointwise product also cancels that product's factor of 2^-32. */
const TIMES_R = { scale: modular.power(2, 32, Q) };
const PLAIN = { scale: 1 };

export default operation<{ a: number[] }>({
  id: 'dilithium/intt',
  title: 'Dilithium’s inverse NTT',
  symbol: 'dilithium_intt',
  picture: 'butterflies',
  modulus: Q,
  inputs: ['a'],
  outputs: ['a', 'scale'],
  expected: ({ a }, { scale }) => ({ a: congruent(polynomial.scaled(dilithium.inverseNtt(a), scale!, Q), Q) }),
  // prettier-ignore
  variants: [
    { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/dilithium/intt_tuned.S', constantTime: true, constants: TIMES_R },
    { name: 'barrett-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/intt_barrett_ct.S', constantTime: true, constants: TIMES_R },
    { name: 'barrett-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/intt_barrett_vt.S', constantTime: false, constants: TIMES_R },
    { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/intt_montgomery_ct.S', constantTime: true, constants: TIMES_R },
    { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/intt_montgomery_vt.S', constantTime: false, constants: TIMES_R },
    { name: 'montgomery-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_intt_montgomery.S', constantTime: true, constants: TIMES_R },
    { name: 'tuned', cpu: 'avr', source: 'avr/dilithium/intt_tuned.S', constantTime: true, constants: TIMES_R },
    { name: 'compact', cpu: 'avr', source: 'avr/dilithium/intt_compact.S', constantTime: true, constants: TIMES_R },
    { name: 'barrett-ct', cpu: 'avr', source: 'avr/dilithium/intt_barrett_ct.S', constantTime: true, constants: PLAIN },
    { name: 'montgomery-ct', cpu: 'avr', source: 'avr/dilithium/intt_montgomery_ct.S', constantTime: true, constants: TIMES_R },
    { ...nttInC('dilithium', 'barrett'), constants: PLAIN },
    { ...nttInC('dilithium', 'montgomery'), constants: TIMES_R },
  ],
});
