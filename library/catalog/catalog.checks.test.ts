// What takes too long for catalog.test.ts, on every kernel.

import { describe, expect, test } from 'vitest';
import { check, describeFinding } from '../checks/index.ts';
import { boardsOf } from '../machine/index.ts';
import { extremeInputs, Kernel, run } from './index.ts';
import { KERNELS } from './samples.testing.ts';

describe.each(KERNELS)('$id on $cpu', ({ id, cpu }) => {
  test('keeps each annotated value inside its bounds and its type, on extreme inputs', async () => {
    const kernel = await Kernel.load(id, { cpu });
    for (const input of extremeInputs(kernel.inputs).slice(0, 2)) {
      const { findings } = await check({ kernel, options: { input } });
      expect(findings.filter(({ kind }) => !kind.startsWith('secret')).map(describeFinding)).toEqual([]);
    }
  });

  test('is right on every other board, unless it does not fit there', async () => {
    for (const { name: board } of boardsOf(cpu).slice(1)) {
      const outcome = await run(id, { cpu, board }).then(
        ({ correct }) => correct,
        ({ kind }) => kind,
      );
      expect([true, 'link', 'layout', 'stack-overflow'], board).toContain(outcome);
    }
  });
});
