import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Barrett without the long multiply',
  task:
    '`smull` leaks `a`. Estimate the quotient from three `mul`s instead. The scaled constant comes already ' +
    'split, as `b_high`·2¹⁶ + `b_low`. Split `a` likewise: `uxth` gives its low half, and `asr #16` its high ' +
    'half.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0 secret',
    'in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2',
    'in  b_high: i32 = r2',
    'in  b_low: i32 = r3',
    'out r: i32 = r0 within -Q/4 .. 13*Q/4',
  ],
  example: { a: 1234567, b: 7654 },
  prepare({ b }) {
    const scaled = modular.barrettScaled(b, Q);
    return { b_high: scaled >> 16, b_low: scaled & 0xffff };
  },
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  starter: `
    mul   r1, r0, r1  @ the low word of a*b
    @ Replace these two, and leave h in r0.
    add   r2, r3, r2, lsl #16
    smull r12, r0, r0, r2
    @ Return a*b - h*q.
    ldr   r2, =Q
    mls   r0, r0, r2, r1
    bx    lr
`,
  par: 14,
  hints: [
    'h = a_high·b_high + (a_low·b_high)/2¹⁶ + (a_high·b_low)/2¹⁶, with each division rounded down.',
    'Put a_low in `r12` and a_high in `r0`. Each product can overwrite a factor that is not needed again.',
    'The two divisions are free, as in `add r0, r0, r12, asr #16`.',
  ],
});

export const solution = `
    mul   r1, r0, r1           @ the low word of a*b
    uxth  r12, r0              @ a_low
    asr   r0, r0, #16          @ a_high
    mul   r12, r12, r2         @ a_low * b_high
    mul   r3, r0, r3           @ a_high * b_low
    mul   r0, r0, r2           @ a_high * b_high
    add   r0, r0, r12, asr #16
    add   r0, r0, r3, asr #16  @ h
    ldr   r2, =Q
    mls   r0, r0, r2, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['uxth  r12', 'sxth  r12', 'outside its range'],
  ['r3, asr #16', 'r3, lsr #16', 'but should be'],
];
