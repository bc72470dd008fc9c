import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'Group the loads',
  task:
    'This XORs the five words of one column of the state. Its loads stand apart, at two cycles each. Reorder it so ' +
    'that they overlap, without borrowing a register that you would have to save.',
  cpu: 'cortex-m3',
  contract: ['in  state: u32[50] = [r0] secret', 'out r: u32 = r0'],
  example: { state: Array.from({ length: 50 }, (_, index) => index) },
  expected: ({ state }) => ({
    r: equal([0, 10, 20, 30, 40].reduce((parity, index) => parity ^ state[index]!, 0) >>> 0),
  }),
  starter: `
    ldr   r1, [r0]
    ldr   r2, [r0, #40]
    eor   r1, r1, r2
    ldr   r2, [r0, #80]
    eor   r1, r1, r2
    ldr   r2, [r0, #120]
    eor   r1, r1, r2
    ldr   r2, [r0, #160]
    eor   r0, r1, r2
    bx    lr
`,
  par: 13,
  hints: [
    'Five loads in a row take six cycles. They need five registers.',
    '`r1`, `r2`, `r3` and `r12` are four. The last load may overwrite the address in `r0`.',
  ],
});

export const solution = `
    ldr   r1, [r0]
    ldr   r2, [r0, #40]
    ldr   r3, [r0, #80]
    ldr   r12, [r0, #120]
    ldr   r0, [r0, #160]  @ the last use of the address
    eor   r0, r0, r1
    eor   r0, r0, r2
    eor   r0, r0, r3
    eor   r0, r0, r12
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['r12', 'r4', 'must preserve it'],
  ['#160', '#200', 'but should be'],
];
