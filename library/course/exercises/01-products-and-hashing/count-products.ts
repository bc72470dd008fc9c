import { numberExercise, type Mistake } from '../../exercise.ts';

const [ROWS, COLUMNS, N] = [6, 5, 256];

export default numberExercise({
  title: 'Count the multiplications',
  task:
    'ML-DSA-65, the middle size of the standard, multiplies a matrix of 6 × 5 polynomials by a vector of 5. ' +
    'Each polynomial has 256 coefficients. By the schoolbook method, how many products of polynomials is ' +
    'that, and how many multiplications of coefficients?',
  fields: ['Products of polynomials', 'Multiplications of coefficients'],
  judge([products, multiplications]) {
    if (products !== ROWS * COLUMNS) return 'Count the products again: each entry of the matrix is used exactly once.';
    if (multiplications === products * N * N) return undefined;
    return 'The products are right. In each of them, every coefficient of one factor meets every one of the other.';
  },
  hints: [
    'Each row of the result is a sum of 5 products.',
    'One product of polynomials takes 256 × 256 multiplications.',
  ],
});

export const solution = '30;1966080';

export const mistakes: Mistake[] = [
  ['30;', '150;', 'used exactly once'],
  ['1966080', '7680', 'every coefficient'],
];
