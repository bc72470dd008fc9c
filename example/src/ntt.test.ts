import { load, reference, samplePolynomials } from 'twiddle-lab';
import 'twiddle-lab/vitest';
import { describe, expect, test } from 'vitest';

const Q = 12289;

describe.each([
  { cpu: 'cortex-m3', layers: 9, budget: 60_000 },
  { cpu: 'cortex-m3', layers: 10, budget: 130_000 },
  { cpu: 'avr', layers: 9, budget: 220_000 },
])('the NTT of $layers layers on $cpu', async ({ cpu, layers, budget }) => {
  const program = await load(`src/${cpu}/ntt.S`, { cpu, defines: { LOG_N: layers } });
  // 7 has order 2048, and the root must have order 2n.
  const ring = { q: Q, root: reference.modular.power(7, 2 ** (10 - layers), Q), layers };
  const inputs = samplePolynomials({ length: 2 ** layers, within: [-6144, 6144] });
  const transform = (input: number[]) => program.call('falcon_ntt', [Int16Array.from(input)]);
  const run = transform(inputs[0]);

  test('matches the reference', () => {
    for (const input of inputs) expect(transform(input).buffers[0]).toEqualMod(reference.ntt.forward(ring, input), Q);
  });

  // The contract above the function's label says what is secret, and what the ranges are.
  test('is constant-time', () => expect(run).toBeConstantTime());

  test('does not overflow', () => expect(run).toStayInRange({ search: { runs: 50 } }));

  test('keeps to its registers and its buffer', () => {
    expect(run).toKeepCallingConvention();
    expect(run).toBeMemorySafe();
  });

  test('keeps to its budgets', () => {
    expect(run).toTakeAtMostCycles(budget);
    expect(run).toUseAtMostStackBytes(32);
  });
});
