import { equal } from '../../../catalog/expectation.ts';
import { polynomial } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'A twiddle factor for nothing',
  task:
    'Multiply the polynomial a₀ + a₁y + a₂y² + a₃y³ by y, modulo y⁴ + 1, in place. You need no ' +
    'multiplication. `neg d, x` computes −x.',
  cpu: 'cortex-m3',
  contract: ['in  a: i32[4] = [r0] within -1000000 .. 1000000 secret', 'out a: i32[4] = [r0]'],
  example: { a: [1, 2, 3, 4] },
  expected: ({ a }) => ({ a: equal(polynomial.negacyclicProduct(a, [0, 1, 0, 0])) }),
  starter: `
    ldr   r1, [r0]
    ldr   r2, [r0, #4]
    ldr   r3, [r0, #8]
    ldr   r12, [r0, #12]
    @ Your instructions go here.
    bx    lr
`,
  par: 11,
  hints: [
    'Each coefficient moves up one place. You need not move it between registers: just store it somewhere else.',
    'a₃y⁴ is −a₃.',
    'A store straight after a load is cheaper, so negate after the first store.',
  ],
});

export const solution = `
    ldr   r1, [r0]
    ldr   r2, [r0, #4]
    ldr   r3, [r0, #8]
    ldr   r12, [r0, #12]
    str   r1, [r0, #4]
    str   r2, [r0, #8]
    str   r3, [r0, #12]
    neg   r12, r12  @ y^4 = -1
    str   r12, [r0]
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['neg   r12, r12', '', 'a[0] is 4, but should be -4'],
  ['neg   r12, r12', 'mvn   r12, r12', 'a[0] is -5'],
];
