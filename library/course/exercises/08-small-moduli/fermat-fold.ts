import { congruent } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 257;

export default codeExercise({
  title: 'Fold, do not divide',
  task:
    'This reduces a 16-bit secret modulo 257 by dividing, which is slow and leaks. Use 256 ≡ −1 instead. Any ' +
    'congruent result within ±255 will do. `uxtb` gives the low byte of a register.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  a: i32 = r0 within 0 .. 65535 secret', 'out r: i32 = r0 within -255 .. 255'],
  example: { a: 1000 },
  expected: ({ a }) => ({ r: congruent(a % Q, Q) }),
  starter: `
    movw  r1, #Q
    add   r2, r0, #128
    udiv  r2, r2, r1  @ a/q, rounded
    mls   r0, r2, r1, r0
    bx    lr
`,
  par: 4,
  hints: [
    'Write a as 256·high + low. What is that, modulo 257?',
    'The shift that gives the high byte can be the last operand of a `sub`.',
  ],
});

export const solution = `
    uxtb  r1, r0
    sub   r0, r1, r0, lsr #8  @ the low byte minus the high one
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['sub   r0', 'add   r0', 'should be congruent'],
  ['uxtb  r1', 'sxtb  r1', 'should be congruent'],
];
