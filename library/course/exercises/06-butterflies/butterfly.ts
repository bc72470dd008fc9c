import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'Mend a butterfly',
  task:
    'This should replace the pair (top, bottom) at `a` with (top + w·bottom, top − w·bottom). The numbers are ' +
    'small, so nothing needs reducing. One of its two results is wrong. Mend it without adding an ' +
    'instruction.',
  cpu: 'cortex-m3',
  contract: ['in  a: i32[2] = [r0] within -16 .. 16 secret', 'in  w: i32 = r1 within -8 .. 8', 'out a: i32[2] = [r0]'],
  example: { a: [5, 3], w: 4 },
  expected: ({ a: [top, bottom], w }) => ({ a: equal([top! + w * bottom!, top! - w * bottom!]) }),
  starter: `
    ldr   r2, [r0]      @ top
    ldr   r3, [r0, #4]  @ bottom
    mul   r1, r1, r3
    add   r2, r2, r1
    sub   r3, r2, r1
    str   r2, [r0]
    str   r3, [r0, #4]
    bx    lr
`,
  par: 10,
  hints: [
    'Check it, open the failure in the debugger, and watch `r2`.',
    'By the time of the `sub`, what does `r2` hold?',
  ],
});

export const solution = `
    ldr   r2, [r0]      @ top
    ldr   r3, [r0, #4]  @ bottom
    mul   r1, r1, r3
    sub   r3, r2, r1    @ while r2 still holds top
    add   r2, r2, r1
    str   r2, [r0]
    str   r3, [r0, #4]
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['sub   r3, r2, r1', 'sub   r3, r1, r2', 'a[1] is 7, but should be -7'],
  ['str   r3, [r0, #4]', 'str   r3, [r0]', 'a[0] is -7'],
];
