import { modular, ntt } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, residueModulo } from '../operation.ts';

const Q = ntt.KYBER.q;

export default operation<{ a: number; b: number }>({
  id: 'kyber/modmul',
  title: 'Multiplication by a constant modulo 3329',
  symbol: 'kyber_modmul',
  picture: 'multiplication',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['r'],
  shapes: { b: residueModulo(Q) },
  prepare: ({ b }) => ({
    b: modular.mod(b, Q),
    b_scaled: modular.mod(modular.barrettScaled(b, Q, 16), 2 ** 16),
    b_montgomery: modular.montgomeryForm(b, Q, 16),
    b_plantard: modular.plantardForm(b, Q),
  }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  // prettier-ignore
  variants: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/modmul_plantard.S', constantTime: true },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/modmul_barrett.S', constantTime: true },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/modmul_montgomery.S', constantTime: true },
    { name: 'plantard', cpu: 'avr', source: 'avr/ntt16/modmul_plantard.S', constantTime: true },
    { name: 'lookup', cpu: 'avr', source: 'avr/ntt16/modmul_lookup.S', constantTime: false, leaksOnlyAddresses: true },
    { name: 'solinas', cpu: 'avr', source: 'avr/ntt16/modmul_solinas.S', constantTime: true },
  ],
});
