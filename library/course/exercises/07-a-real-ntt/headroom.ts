import { numberExercise, type Mistake } from '../../exercise.ts';

const Q = 3329;
const LARGEST = 2 ** 15 - 1;

function problemWith(layers: number, kind: string, boundAfter: (layers: number) => number): string | undefined {
  const bound = `After ${layers} layers that ${kind}, the bound is ${boundAfter(layers)}`;
  if (boundAfter(layers) > LARGEST) return `${bound}, which does not fit.`;
  return boundAfter(layers + 1) > LARGEST ? undefined : `${bound}. One more would fit too.`;
}

export default numberExercise({
  title: 'How long can you be lazy?',
  task:
    'ML-KEM has q = 3329, and keeps coefficients in signed 16-bit words, which hold up to 32,767. They start ' +
    'at most q in size. How many layers are safe with no reduction if each layer adds at most q, as a forward ' +
    'butterfly does? And if each may double the size, as the sum in an inverse butterfly does?',
  fields: ['Layers that add q', 'Layers that double'],
  judge([adding, doubling]) {
    return (
      problemWith(adding!, 'add q', (layers) => (layers + 1) * Q) ??
      problemWith(doubling!, 'double', (layers) => 2 ** layers * Q)
    );
  },
  hints: ['After n layers that add q, the bound is (n + 1)·q.', '32,767 is a little under 10 q.'],
});

export const solution = '8;3';

export const mistakes: Mistake[] = [
  ['8;', '9;', '33290, which does not fit'],
  [';3', ';2', 'One more'],
];
