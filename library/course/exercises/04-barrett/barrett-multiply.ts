import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Barrett in three instructions',
  task:
    'Return a·b modulo q, between −q/4 and 5q/4. `b_scaled` is b·2³²/q, rounded. Estimate the quotient h as ' +
    'the high word of a·`b_scaled`, and return a·b − h·q. `mls d, x, y, z` computes z − x·y.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0',
    'in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2',
    'in  b_scaled: i32 = r2',
    'in  q: i32 = r3',
    'out r: i32 = r0 within -Q/4 .. 5*Q/4',
  ],
  example: { a: 1234567, b: 7654 },
  prepare: ({ b }) => ({ b_scaled: modular.barrettScaled(b, Q), q: Q }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(a, b, Q), Q) }),
  starter: `
    @ Your instructions go here.
    bx    lr
`,
  par: 10,
  hints: [
    'Only one of the three products needs its high word.',
    'The result fits a word, so the low words of a·b and h·q are enough, even though both overflow.',
  ],
});

export const solution = `
    smull r12, r2, r0, r2  @ h is the high word
    mul   r0, r0, r1       @ the low word of a*b
    mls   r0, r2, r3, r0
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['smull r12, r2', 'smull r2, r12', 'but should be'],
  ['smull r12', 'umull r12', 'outside its range'],
];
