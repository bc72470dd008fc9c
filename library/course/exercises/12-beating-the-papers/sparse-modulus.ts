import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Use the shape of q',
  task:
    'Barrett’s last step is p − h·q, modulo 2³². This one loads q and multiplies. Since q = 2²³ − 2¹³ + 1, it ' +
    'can be done in fewer cycles, with no multiplication and no register for q.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['in  p: u32 = r0 secret', 'in  h: u32 = r1 secret', 'out r: u32 = r0'],
  example: { p: 30000000, h: 3 },
  expected: ({ p, h }) => ({ r: equal((p - Math.imul(h, Q)) >>> 0) }),
  starter: `
    movw  r2, #Q & 0xffff
    movt  r2, #Q >> 16
    mls   r0, r1, r2, r0
    bx    lr
`,
  par: 5,
  hints: [
    'h·q is h·2²³ − h·2¹³ + h.',
    'Each term is one `add` or `sub` with a shifted operand. Mind the signs: you are taking h·q away.',
  ],
});

export const solution = `
    sub   r0, r0, r1, lsl #23
    add   r0, r0, r1, lsl #13
    sub   r0, r0, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['add   r0', 'sub   r0', 'but should be'],
  ['sub   r0, r0, r1', 'add   r0, r0, r1', 'but should be'],
];
