import { dilithium, modular } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, residueModulo } from '../operation.ts';

const { Q } = dilithium;

export default operation<{ a: number; b: number }>({
  id: 'dilithium/modmul',
  title: 'Multiplication by a constant modulo Dilithium’s q',
  symbol: 'dilithium_modmul',
  picture: 'multiplication',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['r'],
  shapes: { b: residueModulo(Q) },
  prepare: ({ b }) => ({
    b: modular.centred(b, Q),
    b_scaled: modular.barrettScaled(b, Q),
    b_tail: modular.barrettTail(b, Q),
    b_montgomery: modular.montgomeryForm(b, Q),
    // b′·q is b·2^32 less b_montgomery, so modulo 2^32 this is b_montgomery/q.
    b_over_q: -modular.barrettScaled(b, Q) | 0,
    ...Object.fromEntries(modular.byteMultiples(b, Q).map((multiple, byte) => [`b_multiple${byte}`, multiple])),
  }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  // prettier-ignore
  variants: [
    { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_tuned.S', constantTime: true },
    { name: 'barrett-approx', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_barrett_approx.S', constantTime: true },
    { name: 'barrett-half', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_barrett_half.S', constantTime: true },
    { name: 'barrett-floor', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_barrett_floor.S', constantTime: false },
    { name: 'barrett-standard', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_barrett_standard.S', constantTime: false },
    { name: 'montgomery-ct', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_montgomery_ct.S', constantTime: true },
    { name: 'montgomery-vt', cpu: 'cortex-m3', source: 'armv7m/dilithium/modmul_montgomery_vt.S', constantTime: false },
    { name: 'barrett-standard', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_modmul_barrett_standard.S', constantTime: true },
    { name: 'montgomery-ct', cpu: 'cortex-m4', source: 'armv7m/dilithium/m4_modmul_montgomery.S', constantTime: true },
    { name: 'barrett-approx', cpu: 'cortex-m0plus', source: 'armv6m/dilithium/modmul_barrett_approx.S', constantTime: true },
    { name: 'montgomery-ct', cpu: 'cortex-m0plus', source: 'armv6m/dilithium/modmul_montgomery_ct.S', constantTime: true },
    { name: 'tuned', cpu: 'avr', source: 'avr/dilithium/modmul_tuned.S', constantTime: true },
    { name: 'barrett-approx', cpu: 'avr', source: 'avr/dilithium/modmul_barrett_approx.S', constantTime: true },
    { name: 'montgomery-ct', cpu: 'avr', source: 'avr/dilithium/modmul_montgomery_ct.S', constantTime: true },
  ],
});
