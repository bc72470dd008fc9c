import { describe, expect, test } from 'vitest';
import { load, reference, run, TwiddleError } from '../index.ts';
import './index.ts';

const { Q, ntt } = reference.dilithium;
const input = Int32Array.from({ length: 256 }, (_, index) => 1753 * index - 99);
const program = await load('native/armv7m/dilithium/ntt_barrett_ct.S', { cpu: 'cortex-m3' });
const call = program.call('dilithium_ntt', [input]);

describe('toEqualMod', () => {
  test('takes arrays, typed arrays, numbers and bigints', () => {
    expect(call.buffers[0]).toEqualMod(ntt([...input]), Q);
    expect(-1).toEqualMod(16, 17);
    expect(BigInt64Array.of(2n ** 62n)).toEqualMod([1], 3n);
    expect(Number.MAX_SAFE_INTEGER).not.toEqualMod(-2, 2);
    expect([1, 2]).not.toEqualMod([1, 3], 17);
  });

  test('names the first coefficient that differs', () => {
    expect(() => expect(Int16Array.of(18, 5, 6)).toEqualMod([1, 2, 3], 17)).toThrow(
      'received[1] is 5, but should be congruent to 2 modulo 17.',
    );
    expect(() => expect([1]).toEqualMod([1, 2], 17)).toThrow('an array of 1, but should be an array of 2.');
    expect(() => expect([1]).not.toEqualMod([18], 17)).toThrow('but should not be');
  });
});

test('toBeInRange includes both ends', () => {
  expect([-3, 4]).toBeInRange(-3, 4);
  expect(2n ** 63n + 1n).not.toBeInRange(0, 2n ** 63n);
  expect(() => expect([0, 5, -9]).toBeInRange(-3, 4)).toThrow('received[1] is 5, outside its range of -3 to 4.');
});

describe('budgets', () => {
  test('hold up to the last cycle and byte', () => {
    expect(call).toTakeAtMostCycles(call.cycles);
    expect(call).toUseAtMostStackBytes(call.stackBytes);
    expect(() => expect(call).toTakeAtMostCycles(call.cycles - 1)).toThrow(
      /^dilithium_ntt took [\d,]+ cycles on cortex-m3 \(stm32f207\), which is 1 over the budget/,
    );
    expect(() => expect(call).toUseAtMostStackBytes(call.stackBytes - 4)).toThrow(/bytes of stack .* 4 over/);
    expect(() => expect(call).not.toTakeAtMostCycles(call.cycles)).toThrow('but should be over');
  });

  test('apply to runs of the catalog', async () => {
    const result = await run('dilithium/modmul', { cpu: 'avr' });
    expect(result).toTakeAtMostCycles(result.cycles);
    expect(() => expect(result).toTakeAtMostCycles(10)).toThrow(/costliest lines:\n +\d+ +[\d.]+% +native\/avr\//);
  });

  test('list the costliest lines and functions, even after another call', async () => {
    const text = `.syntax unified
      outer: push {lr}
      bl inner
      pop {pc}
      inner: subs r0, #1
      bne inner
      bx lr`;
    const loop = await load({ name: 'loop.s', text }, { board: 'rp2040' });
    const long = loop.call('outer', [100]);
    loop.call('outer', [1]);
    expect(() => expect(long).toTakeAtMostCycles(50)).toThrow(
      /lines:\n +199 .* loop.s:6 +in inner\n +100 .* loop.s:5[^]*functions:\n +301 .* inner\n.* outer$/,
    );
  });
});

test.each([
  [() => expect(undefined).not.toEqualMod([1], 17), 'such as run.buffers[0], not undefined'],
  [() => expect([]).toEqualMod([], 17), 'not an empty array'],
  [() => expect([1, NaN]).not.toEqualMod([1, 2], 17), 'at index 1, not NaN'],
  [() => expect([1]).not.toEqualMod([1]), 'a modulus of at least 2'],
  [() => expect([1]).not.toBeInRange(5, 4), 'from 5 up'],
  [() => expect(call.cycles).not.toTakeAtMostCycles(1), 'the result of program.call'],
  [() => expect(Promise.resolve(call)).not.toTakeAtMostCycles(1), 'not a promise'],
  [() => expect(call).not.toUseAtMostStackBytes(NaN), 'needs a budget'],
])('misuse is an error even under .not: %#', (assertion, message) => {
  expect(assertion).toThrow(TwiddleError);
  expect(assertion).toThrow(message);
});
