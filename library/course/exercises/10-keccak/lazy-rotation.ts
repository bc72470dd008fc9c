import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const rotated = (word: number, places: number): number => (word >>> places) | (word << (32 - places));

export default codeExercise({
  title: 'Put off the rotations',
  task:
    'This XORs three words, each rotated right by its own amount. The last operand of `eor` can be rotated ' +
    'for free, as in `eor r0, r0, r1, ror #7`. Get it down to three instructions.',
  cpu: 'cortex-m3',
  contract: ['in  a: u32 = r0 secret', 'in  b: u32 = r1 secret', 'in  c: u32 = r2 secret', 'out r: u32 = r0'],
  example: { a: 8, b: 2048, c: 1 },
  expected: ({ a, b, c }) => ({ r: equal((rotated(a, 3) ^ rotated(b, 10) ^ rotated(c, 25)) >>> 0) }),
  starter: `
    ror   r0, r0, #3
    ror   r1, r1, #10
    ror   r2, r2, #25
    eor   r0, r0, r1
    eor   r0, r0, r2
    bx    lr
`,
  par: 5,
  hints: [
    'The rotations of `b` and `c` can move into the two `eor`s. Only that of `a` has nowhere to go.',
    'To do as Keccak does, leave that one for last. Then `b` and `c` must each be rotated by 3 less.',
  ],
});

export const solution = `
    eor   r0, r0, r1, ror #7  @ all of r0 is still owed 3
    eor   r0, r0, r2, ror #22
    ror   r0, r0, #3
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['ror #7', 'ror #10', 'but should be'],
  ['ror   r0, r0, #3', '', 'but should be'],
];
