import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Reduce once',
  task:
    'This adds three coefficients and reduces after each addition. The reduction rounds x/2²³ to the nearest ' +
    'integer and takes away that many q, which works because q is close to 2²³. Remove all the work that the ' +
    'contract does not need.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0 within -9*Q .. 9*Q secret',
    'in  b: i32 = r1 within -9*Q .. 9*Q secret',
    'in  c: i32 = r2 within -9*Q .. 9*Q secret',
    'in  q: i32 = r3',
    'out r: i32 = r0 within -3*Q/4 .. 3*Q/4',
  ],
  example: { a: 8000000, b: 7000000, c: 6000000 },
  prepare: () => ({ q: Q }),
  expected: ({ a, b, c }) => ({ r: congruent(modular.centred(a + b + c, Q), Q) }),
  starter: `
    add   r0, r0, r1
    @ Reduce.
    add   r12, r0, #1 << 22
    asr   r12, r12, #23
    mls   r0, r12, r3, r0
    add   r0, r0, r2
    @ Reduce.
    add   r12, r0, #1 << 22
    asr   r12, r12, #23
    mls   r0, r12, r3, r0
    bx    lr
`,
  par: 8,
  hints: [
    'How large can the whole sum be? A word holds about 256 q.',
    'One reduction has to stay, for the range of the result. Which?',
  ],
});

export const solution = `
    add   r0, r0, r1
    add   r0, r0, r2  @ at most 27 q in size
    add   r12, r0, #1 << 22
    asr   r12, r12, #23
    mls   r0, r12, r3, r0
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['mls   r0, r12, r3, r0', '', 'outside its range'],
  ['#1 << 22', '#0', 'outside its range'],
];
