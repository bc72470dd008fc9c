import { congruent } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 127;

export default codeExercise({
  title: 'One multiple for each byte',
  task:
    'On the AVR, return any 16-bit number congruent to a·w modulo 127. You are given w and `w_256`, which is ' +
    '256·w mod 127. `mul x, y` puts its product in `r1:r0`, and `movw r22, r0` copies that pair to `r23:r22`. ' +
    'The calling convention wants `r1` to be zero when you return.',
  cpu: 'avr',
  constants: { Q },
  contract: [
    'in  a: u16 = r25:r24 secret',
    'in  w: u8 = r22 within 0 .. Q-1',
    'in  w_256: u8 = r20',
    'out r: u16 = r25:r24',
  ],
  example: { a: 1000, w: 100 },
  prepare: ({ w }) => ({ w_256: (256 * w) % Q }),
  expected: ({ a, w }) => ({ r: congruent((a * w) % Q, Q) }),
  starter: `
    ; Your instructions go here.
    ret
`,
  par: 13,
  hints: [
    'a·w ≡ low·w + high·w_256. Each product is at most 255·126, so their sum fits 16 bits.',
    'Copy the first product away before the second `mul` overwrites it. Then `add` and `adc`.',
    'End with `clr r1`.',
  ],
});

export const solution = `
    mul   r24, r22  ; the low byte times w
    movw  r22, r0
    mul   r25, r20  ; the high byte times 256 w
    movw  r24, r0
    add   r24, r22
    adc   r25, r23
    clr   r1
    ret
`;

export const mistakes: Mistake[] = [
  ['clr   r1', '', 'without r1 being 0'],
  ['adc   r25', 'add   r25', 'should be congruent'],
];
