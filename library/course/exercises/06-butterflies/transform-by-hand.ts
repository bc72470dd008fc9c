import { modular, ntt } from '../../../reference/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

const POINTS = ['2', '−2', '8', '−8'];

export default numberExercise({
  title: 'A transform by hand',
  task:
    'Transform 1 + 2x + 3x² + 4x³ modulo 17, with four butterflies. First reduce it modulo x² − 4 and x² + 4. ' +
    'Then split those, to get its values at 2, −2, 8 and −8. Any number of the right residue class will do.',
  fields: ['Value at 2', 'Value at −2', 'Value at 8', 'Value at −8'],
  judge(numbers) {
    const values = ntt.forward(ntt.RING_17, [1, 2, 3, 4]);
    const wrong = values.findIndex((value, index) => modular.mod(numbers[index]! - value, ntt.RING_17.q) !== 0);
    if (wrong < 0) return undefined;
    return `The value at ${POINTS[wrong]} is not right. Put x² = ${wrong < 2 ? '4' : '−4'} first, and then x = ${POINTS[wrong]}.`;
  },
  hints: [
    'With x² = 4 the polynomial becomes (1 + 4·3) + (2 + 4·4)x. With x² = −4, those two products are subtracted.',
    'That gives 13 + x and 6 + 3x. The first splits with the twiddle factor 2, and the second with 8.',
  ],
});

export const solution = '15;11;13;16';

export const mistakes: Mistake[] = [
  ['15;11', '11;15', 'The value at 2 is not right'],
  ['13;16', '12;0', 'Put x² = −4 first'],
];
