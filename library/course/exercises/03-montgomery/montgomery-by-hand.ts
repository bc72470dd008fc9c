import { modular } from '../../../reference/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

const [Q, R, P] = [13, 16, 57];

export default numberExercise({
  title: 'Montgomery by hand',
  task:
    'Take q = 13 and R = 16, and reduce the product p = 57. Find the constant −q⁻¹ mod R, the k that makes p ' +
    '+ k·q a multiple of R, and the result (p + k·q)/R. Take k between −8 and 7.',
  fields: ['−q⁻¹ mod R', 'k', 'The result'],
  judge([constant, k, result]) {
    if (modular.mod(constant! * Q + 1, R) !== 0) return `${constant} · ${Q} is not −1 modulo ${R}.`;
    const sum = P + k! * Q;
    if (sum % R !== 0) return `With that k, p + k·q is ${sum}, which is no multiple of ${R}.`;
    if (k! < -R / 2 || k! >= R / 2)
      return `That k clears the low bits, but so does one between ${-R / 2} and ${R / 2 - 1}.`;
    return result === sum / R ? undefined : `k is right. Now divide ${sum} by ${R}.`;
  },
  hints: [
    'Look for a multiple of 13 that is one less than a multiple of 16.',
    'k is p times that constant, modulo 16. You may reduce p modulo 16 first.',
  ],
});

export const solution = '11;3;6';

export const mistakes: Mistake[] = [
  ['11;', '5;', 'is not −1 modulo 16'],
  [';3;6', ';19;19', 'so does one between'],
  [';6', ';5', 'divide 96 by 16'],
];
