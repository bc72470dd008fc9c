import { modular } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, residueModulo } from '../operation.ts';

const Q = 17;
const BITS = 5;

export default operation<{ a: number; b: number }>({
  id: 'blackboard/modmul',
  title: `Multiplication modulo ${Q}, with R = ${2 ** BITS}`,
  symbol: 'blackboard_modmul',
  picture: 'multiplication',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['r'],
  shapes: { b: residueModulo(Q) },
  example: { a: 13, b: 7 },
  prepare: ({ b }) => ({
    b: modular.centred(b, Q),
    b_scaled: modular.barrettScaled(b, Q, BITS),
    b_montgomery: modular.montgomeryForm(b, Q, BITS),
  }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  variants: [
    { name: 'barrett', cpu: 'cortex-m3', source: 'armv7m/blackboard/modmul_barrett.S', constantTime: true },
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/blackboard/modmul_montgomery.S', constantTime: true },
  ],
});
