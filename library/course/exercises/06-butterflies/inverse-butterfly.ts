import { congruent } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 17;

export default codeExercise({
  title: 'Undo a butterfly',
  task:
    'Write the inverse butterfly, modulo 17. `a` holds (top + w·bottom, top − w·bottom), and you are given ' +
    'the inverse of w. Replace the pair with numbers congruent to (2·top, 2·bottom). They need not be ' +
    'reduced.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32[2] = [r0] within -16 .. 16 secret',
    'in  w_inverse: i32 = r1 within -8 .. 8',
    'out a: i32[2] = [r0]',
  ],
  example: { a: [0, -7], w_inverse: -4 },
  expected: ({ a: [first, second], w_inverse }) => ({
    a: congruent([first! + second!, (first! - second!) * w_inverse], Q),
  }),
  starter: `
    ldr   r2, [r0]
    ldr   r3, [r0, #4]
    @ Your instructions go here.
    str   r2, [r0]
    str   r3, [r0, #4]
    bx    lr
`,
  par: 10,
  hints: [
    'What are the sum and the difference of the two numbers that you are given?',
    'The multiplication comes last this time. Keep the difference in `r12`.',
  ],
});

export const solution = `
    ldr   r2, [r0]
    ldr   r3, [r0, #4]
    sub   r12, r2, r3  @ 2 * w * bottom
    add   r2, r2, r3   @ 2 * top
    mul   r3, r12, r1
    str   r2, [r0]
    str   r3, [r0, #4]
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['sub   r12, r2, r3', 'sub   r12, r3, r2', 'a[1] is 28'],
  ['mul   r3, r12, r1', 'mul   r3, r3, r1', 'should be congruent'],
];
