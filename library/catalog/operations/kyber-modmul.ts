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
  prepare: ({ b }) => ({ b_plantard: modular.plantardForm(b, Q) }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  // prettier-ignore
  variants: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/modmul_plantard.S', constantTime: true },
  ],
});
