import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../bin/twiddle-lab.js', import.meta.url));
export const ROUNDS = 5;

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The median wall time of `action`, in milliseconds. */
export function medianTime(action: () => void): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    action();
    return performance.now() - start;
  });
  return median(times);
}

/** The processor time of `action` on all threads, in milliseconds. Other work on the machine stretches it little. */
export function processorMs(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
