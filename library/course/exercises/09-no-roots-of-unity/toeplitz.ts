import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'Three products for four',
  task:
    'This should multiply the matrix with the rows (m[1], m[2]) and (m[0], m[1]) by the vector x, using three ' +
    'multiplications. The first result is right. Mend the second. `ldm` loads consecutive words.',
  cpu: 'cortex-m3',
  contract: [
    'in  x: i32[2] = [r0] within -1000 .. 1000 secret',
    'in  m: i32[3] = [r1] within -1000 .. 1000 secret',
    'out x: i32[2] = [r0]',
  ],
  example: { x: [2, 3], m: [4, 5, 7] },
  expected: ({ x: [x0, x1], m: [m0, m1, m2] }) => ({ x: equal([m1! * x0! + m2! * x1!, m0! * x0! + m1! * x1!]) }),
  starter: `
    push  {r4, r5}
    ldm   r1, {r3, r4, r5}  @ m0, m1, m2
    ldm   r0, {r1, r2}      @ x0, x1
    add   r12, r1, r2
    mul   r12, r12, r4      @ shared: m1 * (x0 + x1)
    sub   r5, r5, r4
    mla   r5, r5, r2, r12   @ shared + (m2 - m1) * x1
    sub   r3, r4, r3
    mla   r3, r3, r2, r12
    str   r5, [r0]
    str   r3, [r0, #4]
    pop   {r4, r5}
    bx    lr
`,
  par: 26,
  hints: [
    'Write down the second result, m0·x0 + m1·x1, and take the shared product away. What is left?',
    'It is (m0 − m1)·x0. Two operands in the code disagree with that.',
  ],
});

export const solution = `
    push  {r4, r5}
    ldm   r1, {r3, r4, r5}  @ m0, m1, m2
    ldm   r0, {r1, r2}      @ x0, x1
    add   r12, r1, r2
    mul   r12, r12, r4      @ shared: m1 * (x0 + x1)
    sub   r5, r5, r4
    mla   r5, r5, r2, r12   @ shared + (m2 - m1) * x1
    sub   r3, r3, r4
    mla   r3, r3, r1, r12   @ shared + (m0 - m1) * x0
    str   r5, [r0]
    str   r3, [r0, #4]
    pop   {r4, r5}
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['sub   r3, r3, r4', 'sub   r3, r4, r3', 'x[1] is 27, but should be 23'],
  ['mla   r3, r3, r1', 'mla   r3, r3, r2', 'x[1] is 22'],
];
