import { equal } from '../../../catalog/expectation.ts';
import { codeExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

export default codeExercise({
  title: 'Three bytes, not four',
  task:
    'A signer that is short of memory keeps each 23-bit coefficient in three bytes, the lowest first. This ' +
    'stores the right three bytes, and still corrupts the polynomial. Mend it. `strh` stores the low two ' +
    'bytes of a register, and `strb` the lowest.',
  cpu: 'cortex-m3',
  constants: { Q },
  contract: ['out packed: u8[3] = [r0]', 'in  w: i32 = r1 within 0 .. Q-1 secret'],
  example: { w: 0x123456 },
  expected: ({ w }) => ({ packed: equal([w & 255, (w >> 8) & 255, w >> 16]) }),
  starter: `
    str   r1, [r0]
    bx    lr
`,
  par: 5,
  hints: [
    '`str` writes four bytes. Whose is the fourth?',
    'Store two bytes, shift the third one down, and store it at `[r0, #2]`.',
  ],
});

export const solution = `
    strh  r1, [r0]
    lsr   r1, r1, #16
    strb  r1, [r0, #2]
    bx    lr
`;

export const mistakes: Mistake[] = [
  ['strb  r1', 'strh  r1', 'which has 3 bytes'],
  ['#16', '#8', 'packed[2] is 52, but should be 18'],
];
