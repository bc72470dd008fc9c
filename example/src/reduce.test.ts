import { load, reference, secret } from 'twiddle-lab';
import 'twiddle-lab/vitest';
import { expect, test } from 'vitest';

const { Q, N } = reference.dilithium;
const program = await load(new URL('reduce.S', import.meta.url), { cpu: 'cortex-m3' });

const inputs = {
  smallest: new Int32Array(N).fill(-(2 ** 30)),
  largest: new Int32Array(N).fill(2 ** 30),
  scattered: Int32Array.from({ length: N }, (_, index) => Math.imul(index, 0x9e3779b9) >> 1),
};

test.each(Object.entries(inputs))('reduces the %s coefficients', (_, input) => {
  const run = program.call('poly_reduce', [secret(input)]);

  expect(run.buffers[0]).toEqualMod(input, Q);
  expect(run.buffers[0]).toBeInRange(-5 * 2 ** 20, 5 * 2 ** 20);
  expect(run).toBeConstantTime();
});

test('stays within its budgets', () => {
  const run = program.call('poly_reduce', [secret(inputs.scattered)]);

  expect(run).toTakeAtMostCycles(3_000);
  expect(run).toUseAtMostStackBytes(0);
  expect(run).toMatchCycleSnapshot();
});
