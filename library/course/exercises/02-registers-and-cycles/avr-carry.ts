import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

export default codeExercise({
  title: 'The lost carry',
  task:
    'On the AVR a 16-bit number takes two registers: `r25:r24` has its high byte in `r25`. This function ' +
    'should add two such numbers, modulo 2¹⁶. It works on the example. Mend it so that it always does.',
  cpu: 'avr',
  contract: ['in  a: u16 = r25:r24', 'in  b: u16 = r23:r22', 'out r: u16 = r25:r24'],
  example: { a: 258, b: 772 },
  expected: ({ a, b }) => ({ r: equal((a + b) % 2 ** 16) }),
  starter: `
    add   r25, r23  ; the high bytes
    add   r24, r22  ; the low bytes
    ret
`,
  par: 6,
  hints: [
    'Add 255 and 1 on paper, a byte at a time. Which byte do you start with?',
    '`adc` adds two registers and the carry that the instruction before left.',
  ],
});

export const solution = `
    add   r24, r22  ; the low bytes
    adc   r25, r23  ; the high bytes, and the carry
    ret
`;

export const mistakes: Mistake[] = [
  ['adc   r25', 'add   r25', 'right on the example'],
  ['add   r24', 'adc   r24', 'undefined'],
];
