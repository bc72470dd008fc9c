import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Subtract without asking',
  task:
    'This brings a secret from the range 0 to 2q − 1 into the range 0 to q − 1. Its branch tells anyone with ' +
    'a stopwatch which half the secret was in. Do the same with no branch.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  a: i32 = r0 within 0 .. 2*Q-1 secret', 'in  q: i32 = r1', 'out r: i32 = r0'],
  example: { a: 8380420 },
  corners: [{ a: Q - 1 }, { a: Q }],
  prepare: () => ({ q: Q }),
  expected: ({ a }) => ({ r: equal(a % Q) }),
  starter: `
    cmp   r0, r1
    blt   1f  @ if a < q, skip to the label 1
    sub   r0, r0, r1
1:  bx    lr
`,
  par: 5,
  hints: [
    'Always subtract q. Then add back either q or 0.',
    '`asr #31` turns a negative number into all ones, and any other into 0. `and` that with q.',
    'The shift can be the last operand of the `and`.',
  ],
});

export const solution = `
    sub   r0, r0, r1           @ negative if that was too much
    and   r1, r1, r0, asr #31  @ q if so, and otherwise 0
    add   r0, r0, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['asr #31', 'lsr #31', 'but should be'],
  ['and   r1, r1, r0, asr #31', 'cmp   r0, #0; blt 1f; mov r1, #0; 1:', 'depends on a secret'],
];
