import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const ROOT = new URL('../../', import.meta.url);
const pathOf = (name: string): string => fileURLToPath(new URL(name, ROOT));

export const COMMAND = pathOf('bin/twiddle-lab.js');
export const BUILT_LIBRARY = new URL('dist/library/index.js', ROOT).href;
export const BUILT_NODE_LIBRARY = new URL('dist/library/node.js', ROOT).href;
export const ROUNDS = 5;

export function builtWamrHost(): string {
  execFileSync(pathOf('wasm/wamr/build.sh'));
  return pathOf('build/wamr/twiddle-wamr');
}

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

interface ProcessTime {
  readonly status: number;
  readonly stdout: string;
  readonly wallMs: number;
  readonly cpuMs: number;
}

/** Node cannot ask what a child used, but the shell can. CPU time holds steady on a busy machine. */
export function timeProcess(command: readonly string[]): ProcessTime {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
    maxBuffer: Infinity,
  });
  const [wall, user, system] = stderr.trimEnd().split('\n').at(-1)!.split(' ').map(Number);
  return { status: status!, stdout, wallMs: 1000 * wall!, cpuMs: 1000 * (user! + system!) };
}

export function medianTimes(command: readonly string[], count = 3 * ROUNDS): { 'wall, ms': number; 'CPU, ms': number } {
  const runs = Array.from({ length: count }, () => timeProcess(command));
  if (runs.some(({ status }) => status !== 0)) throw new Error(`${command.join(' ')} has failed.`);
  return {
    'wall, ms': Math.round(median(runs.map(({ wallMs }) => wallMs))),
    'CPU, ms': Math.round(median(runs.map(({ cpuMs }) => cpuMs))),
  };
}
