import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 3329;

export default codeExercise({
  title: 'Round the quotient',
  task:
    'With b = 1, Barrett multiplication just reduces a. Here q = 3329, R = 2²⁶ and `scaled` is R/q, rounded. ' +
    'The result should be the representative nearest to zero, but it is often q too large. Mend it.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0 within -32768 .. 32767 secret',
    'in  scaled: i32 = r1',
    'in  q: i32 = r2',
    'out r: i32 = r0 within -(Q-1)/2 .. (Q-1)/2',
  ],
  example: { a: 10000 },
  corners: [{ a: 1664 }, { a: 1665 }, { a: -1664 }, { a: -1665 }],
  prepare: () => ({ scaled: modular.barrettScaled(1, Q, 26), q: Q }),
  expected: ({ a }) => ({ r: congruent(modular.centred(a, Q), Q) }),
  starter: `
    mul   r1, r0, r1
    asr   r1, r1, #26     @ h
    mls   r0, r1, r2, r0  @ a - h*q
    bx    lr
`,
  par: 7,
  hints: [
    'A shift rounds down. What do you add to a number so that rounding it down gives the nearest integer?',
    'Before the shift, one half is 2²⁵. You may write that as `#1 << 25`.',
  ],
});

export const solution = `
    mul   r1, r0, r1
    add   r1, r1, #1 << 25  @ a half, on the scale of R
    asr   r1, r1, #26       @ h
    mls   r0, r1, r2, r0    @ a - h*q
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['1 << 25', '1 << 26', 'outside its range'],
  ['asr   r1', 'lsr   r1', 'outside its range'],
];
