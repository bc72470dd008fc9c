import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'From two residues',
  task:
    'A number x from 0 to 257·256 − 1 leaves the remainder u modulo 257, and v modulo 256. Return x. It has ' +
    'the form u + 257·t, for some t from 0 to 255.',
  cpu: 'cortex-m3',
  contract: ['in  u: i32 = r0 within 0 .. 256 secret', 'in  v: i32 = r1 within 0 .. 255 secret', 'out x: i32 = r0'],
  example: { u: 229, v: 232 },
  expected: ({ u, v }) => ({
    x: equal(Array.from({ length: 256 }, (_, t) => u + 257 * t).find((x) => x % 256 === v)!),
  }),
  starter: `
    @ Your instructions go here.
    bx    lr
`,
  par: 6,
  hints: [
    'Modulo 256, 257 is 1. So what is u + 257·t modulo 256?',
    't = (v − u) mod 256, and `uxtb` reduces modulo 256.',
    '257·t is t + 256·t, which is two additions.',
  ],
});

export const solution = `
    sub   r1, r1, r0
    uxtb  r1, r1  @ t = (v - u) mod 256
    add   r0, r0, r1
    add   r0, r0, r1, lsl #8
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['uxtb  r1, r1', '', 'right on the example'],
  ['sub   r1, r1, r0', 'sub   r1, r0, r1', 'but should be 1000'],
];
