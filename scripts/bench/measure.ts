import { spawnSync } from 'node:child_process';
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

/** Node cannot ask what a child used, but the shell can. CPU time holds steady on a busy machine. */
export function timeProcess(
  command: readonly string[],
  rounds = 3 * ROUNDS,
): { 'wall, ms': number; 'CPU, ms': number } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
  const runs = Array.from({ length: rounds }, () => {
    const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], {
      encoding: 'utf8',
      env: { ...process.env, LC_ALL: 'C' },
    });
    if (status !== 0) throw new Error(stderr);
    const [wall, user, system] = stderr.split(' ').map((seconds) => 1000 * Number(seconds));
    return { wall: wall!, cpu: user! + system! };
  });
  return {
    'wall, ms': Math.round(median(runs.map(({ wall }) => wall))),
    'CPU, ms': Math.round(median(runs.map(({ cpu }) => cpu))),
  };
}
