import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'A borrowed register',
  task:
    'This function adds up four words, and its result is right. Yet a program that calls it may go wrong ' +
    'afterwards. Check it to see why, and mend it without making it slower.',
  cpu: 'cortex-m3',
  contract: ['in  a: i32[4] = [r0] within -1000000 .. 1000000', 'out r: i32 = r0'],
  example: { a: [1, 2, 3, 4] },
  expected: ({ a }) => ({ r: equal(a.reduce((sum, word) => sum + word)) }),
  starter: `
    ldr   r1, [r0]
    ldr   r2, [r0, #4]
    ldr   r3, [r0, #8]
    ldr   r4, [r0, #12]
    add   r0, r1, r2
    add   r0, r0, r3
    add   r0, r0, r4
    bx    lr
`,
  par: 10,
  hints: [
    'Which registers may a function change without asking?',
    '`push {r4}` and `pop {r4}` would mend it, but they cost cycles. There is one more free register, `r12`.',
  ],
});

export const solution = `
    ldr   r1, [r0]
    ldr   r2, [r0, #4]
    ldr   r3, [r0, #8]
    ldr   r12, [r0, #12]
    add   r0, r1, r2
    add   r0, r0, r3
    add   r0, r0, r12
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['r12', 'r5', 'must preserve it'],
  ['#12', '#3', 'but should be 10'],
];
