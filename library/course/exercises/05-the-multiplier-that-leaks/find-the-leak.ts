import { Kernel } from '../../../catalog/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

let kernel: Promise<Kernel> | undefined;

export default numberExercise({
  title: 'Find the leak',
  task:
    'With b = 1753, find three values of `a` for which the variable-time Montgomery multiplication takes ' +
    'three different numbers of cycles on the Cortex-M3. The grader runs the kernel on them.',
  fields: ['First a', 'Second a', 'Third a'],
  async judge(values) {
    const montgomery = await (kernel ??= Kernel.load('dilithium/modmul/montgomery-vt', { cpu: 'cortex-m3' }));
    const cycles = values.map((a) => montgomery.run({ input: { a, b: 1753 } }).regions.modmul);
    if (new Set(cycles).size === values.length) return undefined;
    return `Those take ${cycles.join(', ')} cycles. Try operands with other halves equal to zero.`;
  },
  hints: [
    'The multiplier looks at the two 16-bit halves of each operand, and skips those that are zero.',
    'Try one number with no zero half, one below 65,536, and the number with two zero halves.',
  ],
});

export const solution = '0;5;123456789';

export const mistakes: Mistake[] = [
  ['0;5', '1;5', 'Those take 12, 12, 13'],
  ['0;5', '1234567;-5', 'Those take 13, 13, 13'],
];
