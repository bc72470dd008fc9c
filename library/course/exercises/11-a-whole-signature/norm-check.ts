import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;
/** γ₁ − β − 1 in ML-DSA-44. */
const LIMIT = 2 ** 17 - 78 - 1;

export default codeExercise({
  title: 'Too large, but which way?',
  task:
    'A signer rejects an attempt if some coefficient has |z| > limit. It may reveal that, but never the sign ' +
    'of z. Return 1 if |z| > `limit` and 0 otherwise, with no branch.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  z: i32 = r0 within -(Q-1)/2 .. (Q-1)/2 secret', 'in  limit: i32 = r1', 'out r: i32 = r0'],
  example: { z: -131000 },
  corners: [LIMIT, LIMIT + 1, -LIMIT, -LIMIT - 1].map((z) => ({ z })),
  prepare: () => ({ limit: LIMIT }),
  expected: ({ z }) => ({ r: equal(Math.abs(z) > LIMIT) }),
  starter: `
    cmp   r0, #0
    bge   1f
    neg   r0, r0
1:  sub   r0, r1, r0  @ negative if |z| is too large
    lsr   r0, r0, #31
    bx    lr
`,
  par: 6,
  hints: [
    'Let m be z `asr #31`: −1 for a negative z, and otherwise 0.',
    '−z is (NOT z) + 1. So |z| is (z XOR m) − m, whatever the sign.',
  ],
});

export const solution = `
    eor   r2, r0, r0, asr #31
    sub   r2, r2, r0, asr #31  @ |z|
    sub   r0, r1, r2           @ negative if |z| is too large
    lsr   r0, r0, #31
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['sub   r2, r2, r0, asr #31', '', 'z = -130994'],
  ['lsr   r0', 'asr   r0', 'r is -1'],
];
