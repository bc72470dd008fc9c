// The WAMR host as a whole process, with its JIT and with its interpreter.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { ExportResult } from '../../library/node/index.ts';
import { inTemporaryFolder } from '../oracles/gnu.ts';
import { COMMAND, medianTimes } from './measure.ts';

const ROOT = join(import.meta.dirname, '../..');
const HOST = join(ROOT, 'build/wamr/twiddle-wamr');
const CASES = [
  ['dilithium/ntt/barrett-ct', 'cortex-m3'],
  ['ml-kem-768/keygen/haz24', 'cortex-m4'],
  ['lightsaber/keygen/ntt', 'avr'],
] as const;

const jsonOf = (program: string, args: readonly string[]): unknown =>
  JSON.parse(execFileSync(program, [...args, '--json'], { encoding: 'utf8' }));

export function benchWamr(): object[] {
  execFileSync(join(ROOT, 'wasm/wamr/build.sh'));
  return CASES.map(([id, cpu]) =>
    inTemporaryFolder((folder) => {
      const exported = jsonOf(COMMAND, ['export', id, '--cpu', cpu, '--out', folder]) as ExportResult;
      const call = ['call', exported.elf, exported.symbol, ...exported.args];
      const { instructions } = jsonOf(HOST, call) as { instructions: number };
      const cpuMs = (...flags: string[]): number => medianTimes([HOST, ...call, ...flags], 3)['CPU, ms'];
      return { id, cpu, instructions, 'JIT, CPU ms': cpuMs(), 'interpreter, CPU ms': cpuMs('--interpret') };
    }),
  );
}
