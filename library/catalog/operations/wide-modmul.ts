import { wide } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation } from '../operation.ts';

const { Q } = wide;

export default operation<{ a: bigint; b: bigint }>({
  id: 'wide/modmul',
  title: 'Multiplication of 64-bit numbers by a constant modulo 2⁶¹ − 2²¹ + 1',
  symbol: 'wide_modmul',
  picture: 'multiplication',
  modulus: Q,
  inputs: ['a', 'b'],
  outputs: ['r'],
  shapes: { b: { bounds: { low: 0n, high: Q - 1n } } },
  prepare: ({ b }) => ({ b_scaled: (b << 64n) / Q, b_montgomery: (b << 64n) % Q }),
  expected: ({ a, b }) => ({ r: congruent((a * b) % Q, Q) }),
  variants: [
    { name: 'barrett', cpu: 'cortex-m4', source: 'armv7m/wide/m4_modmul_barrett.S', constantTime: true },
    { name: 'montgomery', cpu: 'cortex-m4', source: 'armv7m/wide/m4_modmul_montgomery.S', constantTime: true },
  ],
});
