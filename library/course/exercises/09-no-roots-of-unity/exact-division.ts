import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'Divide a word that has wrapped',
  task:
    'Toom’s interpolation must divide by 3. Here `a` is 3·r modulo 2³², and you must return r. Dividing works ' +
    'until 3·r has overflowed. Find a way that always works. `ldr r1, =NUMBER` loads any constant.',
  cpu: 'cortex-m3',
  contract: ['in  a: u32 = r0 secret', 'out r: u32 = r0'],
  example: { a: 3000 },
  expected: ({ a }) => ({ r: equal([0, 1, 2].map((wraps) => (a + wraps * 2 ** 32) / 3).find(Number.isInteger)!) }),
  starter: `
    mov   r1, #3
    udiv  r0, r0, r1
    bx    lr
`,
  par: 5,
  hints: [
    '3 is odd, so it has an inverse modulo 2³². Multiply by that.',
    '2³³ + 1 is a multiple of 3, and is 1 modulo 2³².',
  ],
});

export const solution = `
    ldr   r1, =0xaaaaaaab  @ 3 times this is 2^33 + 1
    mul   r0, r0, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['0xaaaaaaab', '0x55555555', 'but should be 1000'],
  ['0xaaaaaaab', '0x55555556', 'but should be 1000'],
];
