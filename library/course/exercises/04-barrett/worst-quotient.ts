import { Kernel } from '../../../catalog/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

const Q = 8380417;

let kernel: Promise<Kernel> | undefined;

export default numberExercise({
  title: 'A bad day for the estimate',
  task:
    'Find operands for which the approximate Barrett multiplication returns more than 2.5 q, which is ' +
    'about 21 million. The grader runs the kernel on them. `a` and `b` may be any signed 32-bit numbers.',
  fields: ['a', 'b'],
  async judge([a, b]) {
    const barrett = await (kernel ??= Kernel.load('dilithium/modmul/barrett-approx', { cpu: 'cortex-m3' }));
    const { outputs } = barrett.run({ input: { a: a!, b: b! } });
    const size = Number(outputs.r) / Q;
    return size > 2.5 ? undefined : `The kernel returns ${Number(outputs.r)}, which is only ${size.toFixed(2)} q.`;
  },
  hints: [
    'Guessing is slow, since all three losses must be large at once. Let the machine search.',
    'In the figure with the Error picture, choose the label of the highest result. That loads its operands.',
  ],
});

export const solution = '-133628247;-1926189';

export const mistakes: Mistake[] = [
  ['-133628247', '1', 'which is only'],
  ['-133628247', '4294967296', 'outside its range'],
];
