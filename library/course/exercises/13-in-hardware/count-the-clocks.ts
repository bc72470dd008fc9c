import { numberExercise, type Mistake } from '../../exercise.ts';

const [PASSES, ROWS, DEPTH] = [4, 64, 13];
const [FIRST_STAGE, SECOND_STAGE, ATTEMPTS] = [4000, 6000, 5];

export default numberExercise({
  title: 'What overlapping saves',
  task:
    'Our transform takes 270 clocks: 1 to start, 4 passes of 64, and 13 for the last row to get back to the RAM. How ' +
    'many would it take if each pass had to wait until all of the one before was back? And with overlapped stages of ' +
    '4,000 and 6,000 clocks, how long is a signature whose fifth attempt is accepted?',
  fields: ['Clocks for the transform', 'Clocks for the signature'],
  judge([transform, signature]) {
    if (transform !== 1 + PASSES * (ROWS + DEPTH))
      return 'Count the transform again: it starts once, but every pass ends with the wait.';
    if (signature === FIRST_STAGE + ATTEMPTS * SECOND_STAGE) return undefined;
    return signature === ATTEMPTS * SECOND_STAGE
      ? 'The very first stage has nothing to overlap with, so it counts too.'
      : 'The transform is right. Draw the two units: once the second has started, it never has to wait.';
  },
  hints: [
    'Each pass would take 64 + 13 clocks.',
    'The second unit starts at clock 4,000, and does five attempts in a row.',
  ],
});

export const solution = '309;34000';

export const mistakes: Mistake[] = [
  ['309', '312', 'it starts once'],
  ['34000', '30000', 'nothing to overlap with'],
  ['34000', '50000', 'never has to wait'],
];
