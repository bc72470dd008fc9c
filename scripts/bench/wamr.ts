// The WAMR host as a whole process, with its JIT and with its interpreter.

import { execFileSync } from 'node:child_process';
import type { ExportResult } from '../../library/node/index.ts';
import { inTemporaryFolder } from '../oracles/gnu.ts';
import { builtWamrHost, COMMAND, medianTimes } from './measure.ts';

const CASES = [
  ['dilithium/ntt/barrett-ct', 'cortex-m3'],
  ['ml-kem-768/keygen/haz24', 'cortex-m4'],
  ['lightsaber/keygen/ntt', 'avr'],
] as const;

const jsonOf = (program: string, args: readonly string[]): unknown =>
  JSON.parse(execFileSync(program, [...args, '--json'], { encoding: 'utf8' }));

export function benchWamr(): object[] {
  const host = builtWamrHost();
  return CASES.map(([id, cpu]) =>
    inTemporaryFolder((folder) => {
      const exported = jsonOf(COMMAND, ['export', id, '--cpu', cpu, '--out', folder]) as ExportResult;
      const call = ['call', exported.elf, exported.symbol, ...exported.args];
      const { instructions } = jsonOf(host, call) as { instructions: number };
      const cpuMs = (...flags: string[]): number => medianTimes([host, ...call, ...flags], 3)['CPU, ms'];
      return { id, cpu, instructions, 'JIT, CPU ms': cpuMs(), 'interpreter, CPU ms': cpuMs('--interpret') };
    }),
  );
}
