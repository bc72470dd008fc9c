import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 3329;
const B = 1729;

export default codeExercise({
  title: 'Plantard in four instructions',
  task:
    'Return a·b modulo 3329, centred, for the constant b = 1729. Multiply `a` by `b_plantard` and keep the ' +
    'low word: that is the fraction. Take its signed top half, add `rounding`, multiply by q, and take the ' +
    'signed top half again.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0 within -32768 .. 32767 secret',
    'in  b_plantard: i32 = r1',
    'in  q: i32 = r2',
    'in  rounding: i32 = r3',
    'out r: i32 = r0 within -(Q+1)/2 .. (Q-1)/2',
  ],
  example: { a: 1000 },
  prepare: () => ({ b_plantard: modular.plantardForm(B, Q), q: Q, rounding: 8 }),
  expected: ({ a }) => ({ r: congruent(modular.centred(a * B, Q), Q) }),
  starter: `
    @ Your instructions go here.
    bx    lr
`,
  par: 6,
  hints: [
    'The signed top half of a register is `asr #16`.',
    'The first shift can be the last operand of the `add`, with `rounding` before it.',
  ],
});

export const solution = `
    mul   r0, r0, r1  @ the fraction, times 2^32
    add   r0, r3, r0, asr #16
    mul   r0, r0, r2
    asr   r0, r0, #16
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['add   r0, r3, r0, asr #16', 'asr   r0, r0, #16', 'should be congruent'],
  ['asr   r0, r0, #16', 'lsr   r0, r0, #16', 'but should be'],
];
