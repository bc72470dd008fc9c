// `call` as a whole process, beside Node's own start, and `Program.call` in a loop.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as Library from '../../library/node/index.ts';
import { BUILT_NODE_LIBRARY, COMMAND, medianTime, ROUNDS, medianTimes } from './measure.ts';

const KERNELS = join(import.meta.dirname, '../../native/armv7m/dilithium');
const MODMUL = join(KERNELS, 'modmul_barrett_approx.S');
const NTT = join(KERNELS, 'ntt_barrett_ct.S');
const CPU = ['--cpu', 'cortex-m3'];
const AVR_SIGNATURE = [COMMAND, 'run', 'ml-dsa-44/sign/hks24', '--cpu', 'avr'];
const CALLS = 10_000;

async function timeLoop(path: string, symbol: string, args: readonly Library.CallArgument[]): Promise<object> {
  const { load } = (await import(BUILT_NODE_LIBRARY)) as typeof Library;
  const program = await load(path, { cpu: 'cortex-m3' });
  const before = process.cpuUsage();
  const wall = medianTime(() => {
    for (let count = 0; count < CALLS; count++) program.call(symbol, args);
  });
  const { user, system } = process.cpuUsage(before);
  const cpu = (user + system) / ROUNDS / 1000;
  return { case: `${CALLS} library calls of ${symbol}`, 'wall, ms': Math.round(wall), 'CPU, ms': Math.round(cpu) };
}

export async function benchCall(): Promise<object[]> {
  const folder = mkdtempSync(join(tmpdir(), 'twiddle-bench-'));
  try {
    const elf = join(folder, 'ntt.elf');
    execFileSync(process.execPath, [COMMAND, 'assemble', NTT, ...CPU, '-o', elf]);
    const ntt = ['dilithium_ntt', 'buf:1024:mod8380417'];
    const processes = {
      'Node alone': ['-e', '0'],
      'call, modmul from source': [COMMAND, 'call', MODMUL, 'dilithium_modmul', '5', '7', '3587', ...CPU],
      'call, NTT from an ELF file': [COMMAND, 'call', elf, ...ntt],
      'call, NTT from source': [COMMAND, 'call', NTT, ...ntt, ...CPU],
      'run dilithium/modmul': [COMMAND, 'run', 'dilithium/modmul/barrett-approx', ...CPU],
      'run ml-dsa-44/sign': [COMMAND, 'run', 'ml-dsa-44/sign/hks24', ...CPU],
      'the same on AVR': AVR_SIGNATURE,
      'with --profile': [...AVR_SIGNATURE, '--profile-file', join(folder, 'profile.json')],
    };
    return [
      ...Object.entries(processes).map(([name, args]) => ({
        case: name,
        ...medianTimes([process.execPath, ...args], ROUNDS),
      })),
      await timeLoop(MODMUL, 'dilithium_modmul', [5, 7, 3587]),
      await timeLoop(NTT, 'dilithium_ntt', [new Int32Array(256).fill(1753)]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
