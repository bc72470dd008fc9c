// The built library and command, as their users meet them.

import { execFileSync } from 'node:child_process';
import type * as Library from '../../library/index.ts';
import { BUILT_LIBRARY, COMMAND, medianTime } from './measure.ts';

const INSTRUCTIONS_PER_ROUND = 20e6;

const CASES = ['cortex-m3', 'avr'].flatMap((cpu) =>
  ['dilithium/modmul/barrett-approx', 'dilithium/ntt/barrett-ct'].map((id) => ({ id, cpu })),
);

export async function benchLibrary(): Promise<object[]> {
  const { Kernel } = (await import(BUILT_LIBRARY)) as typeof Library;
  const rows = [];
  for (const { id, cpu } of CASES) {
    const kernel = await Kernel.load(id, { cpu });
    const { instructions } = kernel.run();
    const repeats = Math.min(Math.ceil(INSTRUCTIONS_PER_ROUND / instructions), 10_000);
    const repeating = (action: (seed: number) => void): number =>
      medianTime(() => {
        for (let seed = 0; seed < repeats; seed++) action(seed);
      }) / repeats;
    const { passed } = kernel.valuesFor();
    const bare = repeating(() => {
      kernel.contract.enter(kernel.program, passed);
      kernel.program.finish();
    });
    rows.push({
      id,
      cpu,
      'command, ms': Math.round(medianTime(() => execFileSync(process.execPath, [COMMAND, 'run', id, '--cpu', cpu]))),
      'checked run, µs': Math.round(1000 * repeating((seed) => kernel.run({ seed }))),
      'bare call, µs': Math.round(1000 * bare),
      'million instructions a second': Math.round(instructions / bare / 1000),
    });
  }
  return rows;
}
