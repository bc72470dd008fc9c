// Nussbaumer's and Toeplitz's ideas, with numbers small enough to check by hand.

import { polynomial } from '../../reference/index.ts';
import { equal } from '../expectation.ts';
import { operation } from '../operation.ts';

export default [
  operation<{ a: number[]; b: number[] }>({
    id: 'blackboard/nussbaumer',
    title: 'Nussbaumer’s product of 16 coefficients',
    symbol: 'blackboard_nussbaumer',
    picture: 'nussbaumer',
    inputs: ['a', 'b'],
    outputs: ['c'],
    expected: ({ a, b }) => ({ c: equal(polynomial.negacyclicProduct(a, b)) }),
    variants: [{ name: 'plain', cpu: 'cortex-m3', source: 'armv7m/blackboard/nussbaumer.S', constantTime: true }],
  }),
  operation<{ m: [number, number, number]; x: [number, number] }>({
    id: 'blackboard/toeplitz',
    title: 'A 2 × 2 Toeplitz matrix times a vector',
    symbol: 'blackboard_toeplitz',
    picture: 'nussbaumer',
    inputs: ['m', 'x'],
    outputs: ['r'],
    expected: ({ m: [m0, m1, m2], x: [x0, x1] }) => ({ r: equal([m1 * x0 + m2 * x1, m0 * x0 + m1 * x1]) }),
    variants: [{ name: 'karatsuba', cpu: 'cortex-m3', source: 'armv7m/blackboard/toeplitz.S', constantTime: true }],
  }),
];
