import { congruent } from '../../../catalog/expectation.ts';
import { modular } from '../../../reference/index.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 3329;
const R_INVERSE = modular.inverse(2 ** 16, Q);

export default codeExercise({
  title: 'Right, but too large',
  task:
    'This is Montgomery reduction with q = 3329 and R = 2¹⁶. Its result is always congruent to p·2⁻¹⁶, but ' +
    'the contract also promises a range, and the caller relies on that. Change one instruction so that the ' +
    'promise holds.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: [
    'in  p: i32 = r0 within -Q*16384 .. Q*16384 secret',
    'in  q: i32 = r1',
    'in  neg_q_inverse: i32 = r2',
    'out r: i32 = r0 within -3*Q/4-1 .. 3*Q/4+1',
  ],
  example: { p: 1000 },
  prepare: () => ({ q: Q, neg_q_inverse: 2 ** 16 - Number(modular.inverseModPowerOfTwo(BigInt(Q), 16)) }),
  expected: ({ p }) => ({ r: congruent(modular.centred(p * R_INVERSE, Q), Q) }),
  starter: `
    mul   r2, r0, r2
    uxth  r2, r2          @ k, the low 16 bits
    mla   r0, r2, r1, r0  @ p + k*q
    asr   r0, r0, #16
    bx    lr
`,
  par: 7,
  hints: [
    'How large can k·q/R be if k runs from 0 to 65535? And if it runs from −32768 to 32767?',
    '`uxth` reads the low 16 bits as an unsigned number. `sxth` reads them as a signed one.',
  ],
});

export const solution = `
    mul   r2, r0, r2
    sxth  r2, r2          @ k, the low 16 bits with a sign
    mla   r0, r2, r1, r0  @ p + k*q
    asr   r0, r0, #16
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['asr   r0', 'lsr   r0', 'but should be'],
  ['sxth  r2', 'sxtb  r2', 'should be congruent'],
];
