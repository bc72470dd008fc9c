import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'One word of χ',
  task:
    'Return a XOR (NOT b AND c), in two instructions. `eor` is XOR, `mvn` is NOT, and `bic d, x, y` computes ' +
    'x AND NOT y.',
  cpu: 'cortex-m3',
  contract: ['in  a: u32 = r0 secret', 'in  b: u32 = r1 secret', 'in  c: u32 = r2 secret', 'out r: u32 = r0'],
  example: { a: 0b11110000, b: 0b11001100, c: 0b10101010 },
  expected: ({ a, b, c }) => ({ r: equal((a ^ (~b & c)) >>> 0) }),
  starter: `
    mvn   r1, r1
    and   r1, r1, r2
    eor   r0, r0, r1
    bx    lr
`,
  par: 4,
  hints: [
    'One `bic` does the work of the first two instructions.',
    '`bic` inverts its last operand, so `b` goes last.',
  ],
});

export const solution = `
    bic   r1, r2, r1
    eor   r0, r0, r1
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['bic   r1, r2, r1', 'bic   r1, r1, r2', 'but should be 210'],
  ['eor   r0', 'orr   r0', 'but should be'],
];
