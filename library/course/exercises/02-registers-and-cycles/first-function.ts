import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'Your first function',
  task:
    'Return 5a − b. The lines above the editor are the contract: `a` arrives in `r0`, `b` arrives in `r1`, ' +
    'and the result `r` must be in `r0` when you return. Get it right first, and then reach par, which leaves ' +
    'room for two instructions before `bx lr`.',
  cpu: 'cortex-m3',
  contract: [
    'in  a: i32 = r0 within -1000000 .. 1000000',
    'in  b: i32 = r1 within -1000000 .. 1000000',
    'out r: i32 = r0',
  ],
  example: { a: 7, b: 3 },
  expected: ({ a, b }) => ({ r: equal(5 * a - b) }),
  starter: `
    @ Your instructions go here.
    bx    lr
`,
  par: 4,
  hints: [
    '`mov r2, #5`, then `mul` and `sub`, is right but one instruction too long.',
    '5a is a + 4a, and the last operand of `add` may be shifted for free: `r0, lsl #2` is 4a.',
  ],
});

export const solution = `
    add   r0, r0, r0, lsl #2  @ a + 4a
    sub   r0, r0, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['lsl #2', 'lsl #4', 'r is 116, but should be 32'],
  ['sub   r0, r0, r1', 'sub   r0, r1, r0', 'r is -32'],
  ['add   r0, r0, r0, lsl #2', 'mov   r2, #5; mul r0, r0, r2', 'Par is'],
];
