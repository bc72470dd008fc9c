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
  operation<{ c: [number, number, number]; x: [number, number] }>({
    id: 'blackboard/toeplitz',
    title: 'A 2 × 2 Toeplitz matrix times a vector',
    symbol: 'blackboard_toeplitz',
    picture: 'nussbaumer',
    inputs: ['c', 'x'],
    outputs: ['r'],
    expected: ({ c: [c0, c1, c2], x: [x0, x1] }) => ({ r: equal([c1 * x0 + c2 * x1, c0 * x0 + c1 * x1]) }),
    variants: [{ name: 'karatsuba', cpu: 'cortex-m3', source: 'armv7m/blackboard/toeplitz.S', constantTime: true }],
  }),
];
