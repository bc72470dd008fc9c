import { modular, polynomial } from '../../../reference/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

const Q = 17;
const POWERS = ['1', 'x', 'x²', 'x³'];

export default numberExercise({
  title: 'Wrap around',
  task:
    'Multiply 1 + 2x + 3x² + 4x³ by 5 + x², modulo x⁴ + 1 and modulo 17. Any number of the right residue ' +
    'class will do for a coefficient.',
  fields: ['Coefficient of 1', 'Coefficient of x', 'Coefficient of x²', 'Coefficient of x³'],
  judge(numbers) {
    const product = polynomial.negacyclicProduct([1, 2, 3, 4], [5, 0, 1, 0], Q);
    const power = product.findIndex((wanted, index) => modular.mod(numbers[index]!, Q) !== wanted);
    if (power < 0) return undefined;
    const advice =
      power < 2 ? 'A term wraps round into it, and changes its sign on the way.' : 'It is a sum of two terms.';
    return `The coefficient of ${POWERS[power]} is not right. ${advice}`;
  },
  hints: [
    'Multiply by 5 and by x² separately, and add the two.',
    'Multiplying by x² gives x² + 2x³ + 3x⁴ + 4x⁵. Now use x⁴ = −1, so that x⁵ = −x.',
  ],
});

export const solution = '2;6;16;5';

export const mistakes: Mistake[] = [
  ['2;6', '8;14', 'changes its sign'],
  ['16;5', '15;3', 'sum of two terms'],
];
