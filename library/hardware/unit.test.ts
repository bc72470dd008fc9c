import { describe, expect, test } from 'vitest';
import { CIRCUITS, extremeInputs, recordCircuit, runCircuit } from '../catalog/index.ts';
import { dilithium, modular, polynomial } from '../reference/index.ts';
import { ArithmeticUnit } from './index.ts';

const { Q, N } = dilithium;
const reduced = (coefficients) => coefficients.map((each) => modular.mod(each, Q));
const ramp = (factor) => Array.from({ length: N }, (_, index) => modular.power(factor, index + 1, Q));

describe.each(CIRCUITS)('$id', ({ id, command, operation }) => {
  test('equals the reference on seeded and extreme inputs, always in the same cycles', async () => {
    const bounds = { low: 0n, high: BigInt(Q - 1) };
    const extremes = extremeInputs(operation.inputs.map((name) => ({ name, length: N, bounds })));
    const cycles = command.endsWith('ntt') ? 270 : 70;
    for (const options of [...[1, 2, 3, 4].map((seed) => ({ seed })), ...extremes.map((input) => ({ input }))]) {
      const { problem, ...result } = await runCircuit(id, options);
      expect([problem, result]).toMatchObject([undefined, { correct: true, cycles }]);
    }
  });
});

test('Barrett reduction is right on either side of a multiple of q, where its estimate is furthest out', async () => {
  const unit = await ArithmeticUnit.load();
  const a = Array.from({ length: N }, (_, index) => Q - 1 - 4099 * index);
  for (const residue of [1, 2, Q - 1, Q - 2, (Q - 1) / 2, (Q + 1) / 2]) {
    unit.write('a', a);
    unit.write(
      'b',
      a.map((each) => modular.multiply(residue, modular.inverse(each, Q), Q)),
    );
    unit.execute('multiply');
    expect(unit.read()).toEqual(Array(N).fill(residue));
  }
});

test('a whole product needs no reordering between its steps', async () => {
  const unit = await ArithmeticUnit.load();
  const [a, b] = [ramp(3), ramp(5)];
  unit.write('a', a);
  unit.write('b', dilithium.ntt(b));
  for (const operation of ['ntt', 'multiply', 'intt']) unit.execute(operation);
  expect(unit.read()).toEqual(reduced(polynomial.negacyclicProduct(a, b, Q)));
});

test('both transforms work from each of the three orders of the rows', async () => {
  const unit = await ArithmeticUnit.load();
  let expected = ramp(7);
  unit.write('a', expected);
  for (const operation of ['ntt', 'ntt', 'ntt', 'intt', 'intt', 'intt']) {
    unit.execute(operation);
    expected = reduced(operation === 'ntt' ? dilithium.ntt(expected) : dilithium.inverseNtt(expected));
    expect(unit.read()).toEqual(expected);
  }
});

test.each([
  ['dilithium/ntt', (row) => (row % 4) * 16 + Math.floor(row / 4)],
  ['dilithium/intt', (row) => (row % 16) * 4 + Math.floor(row / 16)],
])("%s leaves its rows where bng21's Algorithm 4 says", async (id, addressOf) => {
  const { clocks, outputs } = await recordCircuit(id);
  const rows = polynomial.split(clocks.at(-1).ram, 4);
  expect(rows.flatMap((_, row) => rows[addressOf(row)])).toEqual(outputs.a);
});

test.each(CIRCUITS)(
  'a recording of $id labels each value with the step that it belongs to',
  async ({ id, command }) => {
    const { clocks, cycles } = await recordCircuit(id);
    expect(clocks).toHaveLength(cycles + 1);
    let butterflies = 0;
    for (const [clock, { butterflies: all, reading, writing, cells, read }] of clocks.entries()) {
      for (const [index, { top, bottom, twiddle }] of all.entries()) {
        if (!top) continue;
        butterflies++;
        const { topOut } = clocks[clock + 4].butterflies[index];
        const sum = top.value + modular.multiply(bottom.value, twiddle.value, Q);
        const value = command === 'intt' ? modular.multiply(top.value + bottom.value, (Q + 1) / 2, Q) : sum % Q;
        expect(topOut).toEqual({ step: top.step, value });
      }
      if (writing) expect(writing.value.address).toBe(clocks[writing.step + 1].reading.value.address);
      if (reading) expect(reading.step).toBe(clock - 1);
      if (command === 'ntt' && read) {
        const entered = [1, 4 - (read.step % 4)].map((later) =>
          clocks[clock + later].cells.flatMap((cell) => (cell?.step === read.step ? cell.value : [])),
        );
        expect(entered).toEqual([read.value, read.value]);
      } else if (!command.endsWith('ntt')) expect(cells.some(Boolean)).toBe(false);
    }
    expect(butterflies).toBe(command.endsWith('ntt') ? 8 * 128 : N);
  },
);
