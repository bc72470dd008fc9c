// The checkers, on a run that is already loaded.

import type * as Library from '../../library/index.ts';
import { BUILT_LIBRARY, median, ROUNDS } from './measure.ts';

const CASES = ['cortex-m3', 'avr'].flatMap((cpu) =>
  ['dilithium/ntt/barrett-ct', 'ml-dsa-44/sign/hks24'].map((id) => ({ id, cpu })),
);

export async function benchChecks(): Promise<object[]> {
  const { Kernel, check } = (await import(BUILT_LIBRARY)) as typeof Library;
  const rows = [];
  for (const { id, cpu } of CASES) {
    const kernel = await Kernel.load(id, { cpu });
    const times = [];
    let instructions = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const start = process.cpuUsage();
      ({ instructions } = await check({ kernel }));
      const { user, system } = process.cpuUsage(start);
      times.push(Math.round((user + system) / 1000));
    }
    rows.push({
      id,
      cpu,
      instructions,
      'first, CPU ms': times[0],
      'median, CPU ms': median(times),
    });
  }
  return rows;
}
