import { dilithium } from '../../reference/index.ts';
import { nttInC } from '../variants/avr.ts';
import { congruent } from '../expectation.ts';
import { operation } from '../operation.ts';

export default operation<{ a: number[] }>({
  id: 'dilithium/ntt',
  title: 'Dilithium’s NTT',
  symbol: 'dilithium_ntt',
  picture: 'butterflies',
  modulus: dilithium.Q,
  inputs: ['a'],
  outputs: ['a'],
  expected: ({ a }) => ({ a: congruent(dilithium.ntt(a), dilithium.Q) }),
  variants: [
    { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/dilithium/ntt_tuned.S', constantTime: true },
    { name: 'barrett-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/ntt_barrett_ct.S', constantTime: true },
    { name: 'barrett-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/ntt_barrett_vt.S', constantTime: false },
    { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/ntt_montgomery_ct.S', constantTime: true },
    { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/ntt_montgomery_vt.S', constantTime: false },
    { name: 'montgomery-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_ntt_montgomery.S', constantTime: true },
    { name: 'barrett-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_ntt_barrett.S', constantTime: true },
    { name: 'barrett-ct', cpu: 'cortex-m0plus', source: 'armv6m/dilithium/ntt_barrett_ct.S', constantTime: true },
    { name: 'montgomery-ct', cpu: 'cortex-m0plus', source: 'armv6m/dilithium/ntt_montgomery_ct.S', constantTime: true },
    { name: 'tuned', cpu: 'avr', source: 'avr/dilithium/ntt_tuned.S', constantTime: true },
    { name: 'compact', cpu: 'avr', source: 'avr/dilithium/ntt_compact.S', constantTime: true },
    { name: 'barrett-ct', cpu: 'avr', source: 'avr/dilithium/ntt_barrett_ct.S', constantTime: true },
    { name: 'montgomery-ct', cpu: 'avr', source: 'avr/dilithium/ntt_montgomery_ct.S', constantTime: true },
    nttInC('dilithium', 'barrett'),
    nttInC('dilithium', 'montgomery'),
  ],
});
