import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Halve like a circuit',
  task:
    'Find the number from 0 to q − 1 whose double is a, modulo q = 2²³ − 2¹³ + 1. An even a is simply shifted, ' +
    'and an odd one has q added first. A circuit does this with shifts and additions, and never branches. Do the same.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  a: i32 = r0 within 0 .. Q-1 secret', 'out r: i32 = r0'],
  example: { a: 7 },
  expected: ({ a }) => ({ r: equal((a + (a % 2) * Q) / 2) }),
  starter: `
    lsr   r0, r0, #1  @ right only if a is even
    bx    lr
`,
  par: 6,
  hints: [
    '`and r1, r0, #1` gives 1 for an odd a, and 0 for an even one.',
    'For an odd a, the answer is a shifted right, plus (q + 1)/2 = 2²² − 2¹² + 1.',
    'Each term is r1 shifted, and the last operand of an `add` or `sub` is shifted for free.',
  ],
});

export const solution = `
    and   r1, r0, #1           @ 1 if a is odd
    add   r0, r1, r0, lsr #1
    add   r0, r0, r1, lsl #22  @ these three add (q + 1)/2 if so
    sub   r0, r0, r1, lsl #12
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['add   r0, r1, r0, lsr #1', 'lsr   r0, r0, #1', 'but should be'],
  ['add   r0, r0, r1, lsl #22', 'cbz   r1, 1f; add r0, r0, r1, lsl #22; 1:', 'depends on a secret'],
];
