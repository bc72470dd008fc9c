import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;
const R_INVERSE = modular.inverse(2 ** 32 % Q, Q);

export default codeExercise({
  title: 'Montgomery in three instructions',
  task:
    'Return a·b·2⁻³² modulo q, within ±3q/4. `smull lo, hi, x, y` puts the 64-bit product of x and y into the ' +
    'two registers `hi` and `lo`. `smlal lo, hi, x, y` adds it to what they hold. `mul` keeps only the low ' +
    '32 bits.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  a: i32 = r0',
    'in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2',
    'in  q: i32 = r2',
    'in  neg_q_inverse: i32 = r3',
    'out r: i32 = r0 within -3*Q/4 .. 3*Q/4',
  ],
  example: { a: 1234567, b: 7654 },
  prepare: () => ({ q: Q, neg_q_inverse: -Number(modular.inverseModPowerOfTwo(BigInt(Q), 32)) | 0 }),
  expected: ({ a, b }) => ({ r: congruent(modular.multiply(modular.multiply(a, b, Q), R_INVERSE, Q), Q) }),
  starter: `
    @ Your instructions go here.
    bx    lr
`,
  par: 15,
  hints: [
    'The three steps are p = a·b, then k = p·(−q⁻¹) mod 2³², then p + k·q. `r12` is free.',
    'k needs only the low word of p. Dividing by 2³² takes no instruction: it is the high word.',
    'Start with `smull r12, r0, r0, r1`, so that the high word is already where the result belongs.',
  ],
});

export const solution = `
    smull r12, r0, r0, r1  @ p, in r0:r12
    mul   r3, r12, r3      @ k
    smlal r12, r0, r3, r2  @ p + k*q, whose low word is 0
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['mul   r3, r12, r3', 'mul   r3, r0, r3', 'should be congruent'],
  ['smlal r12', 'umlal r12', 'outside its range'],
];
