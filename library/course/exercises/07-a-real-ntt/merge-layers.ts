import { congruent } from '../../../catalog/expectation.ts';
import { ntt } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 17;

export default codeExercise({
  title: 'Merge two layers',
  task:
    'This 4-point transform modulo 17 takes every butterfly to memory and back. Load each coefficient once, ' +
    'and store it once. Its twiddle factors are powers of two, so a butterfly is two instructions: top + ' +
    'w·bottom, and then that sum minus 2w·bottom.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  a: i32[4] = [r0] within -(Q-1) .. Q-1 secret', 'out a: i32[4] = [r0]'],
  example: { a: [3, 1, 4, 1] },
  expected: ({ a }) => ({ a: congruent(ntt.forward(ntt.RING_17, a), Q) }),
  starter: `
    @ Layer 0, with the twiddle factor 4.
    ldr   r1, [r0, #0]
    ldr   r2, [r0, #8]
    add   r1, r1, r2, lsl #2
    sub   r2, r1, r2, lsl #3
    str   r1, [r0, #0]
    str   r2, [r0, #8]
    ldr   r1, [r0, #4]
    ldr   r2, [r0, #12]
    add   r1, r1, r2, lsl #2
    sub   r2, r1, r2, lsl #3
    str   r1, [r0, #4]
    str   r2, [r0, #12]
    @ Layer 1, with the twiddle factors 2 and 8.
    ldr   r1, [r0, #0]
    ldr   r2, [r0, #4]
    add   r1, r1, r2, lsl #1
    sub   r2, r1, r2, lsl #2
    str   r1, [r0, #0]
    str   r2, [r0, #4]
    ldr   r1, [r0, #8]
    ldr   r2, [r0, #12]
    add   r1, r1, r2, lsl #3
    sub   r2, r1, r2, lsl #4
    str   r1, [r0, #8]
    str   r2, [r0, #12]
    bx    lr
`,
  par: 20,
  hints: [
    'Four coefficients need four registers: `r1`, `r2`, `r3` and `r12` are free.',
    'Layer 0 pairs coefficients 0 with 2 and 1 with 3. Layer 1 pairs 0 with 1 and 2 with 3.',
  ],
});

export const solution = `
    ldr   r1, [r0]
    ldr   r2, [r0, #4]
    ldr   r3, [r0, #8]
    ldr   r12, [r0, #12]
    @ Layer 0, with the twiddle factor 4.
    add   r1, r1, r3, lsl #2
    sub   r3, r1, r3, lsl #3
    add   r2, r2, r12, lsl #2
    sub   r12, r2, r12, lsl #3
    @ Layer 1, with the twiddle factors 2 and 8.
    add   r1, r1, r2, lsl #1
    sub   r2, r1, r2, lsl #2
    add   r3, r3, r12, lsl #3
    sub   r12, r3, r12, lsl #4
    str   r1, [r0]
    str   r2, [r0, #4]
    str   r3, [r0, #8]
    str   r12, [r0, #12]
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['r12', 'r4', 'must preserve it'],
  ['r12, lsl #4', 'r12, lsl #3', 'a[3] is'],
];
