import { expect, test } from 'vitest';
import { requestFor } from '../../checks/sources.testing.ts';
import { run } from '../index.ts';
import './index.ts';

async function called(source, args) {
  const request = await requestFor('cortex-m3', source, args);
  return request.program.call('f', request.args);
}

const FAULTS = {
  toBeConstantTime: ['udiv r0, r0, r0', /f.s:5: secret-latency[^]*One secret takes \d+ cycles/],
  toStayInRange: ['nop @: let a: i32 = r0 within 0 .. 4', 'a is 5, outside its range'],
  toKeepCallingConvention: ['movs r4, #0', 'r4 changed'],
  toBeMemorySafe: ['str r0, [r1, #4]', 'offset 4 of argument 2'],
};

test.each(Object.entries(FAULTS))('%s fails for its own faults alone', async (matcher, [source, message]) => {
  const result = await called(`@: in n: i32 = r0 / ${source} / bx lr`, 'secret:5 buf:4');
  expect(() => expect(result)[matcher]()).toThrow(message);
  expect(result).not.toPassChecks();
  for (const other of Object.keys(FAULTS)) if (other !== matcher) expect(result)[other]();
});

test('they apply to runs of the catalog, and may search', async () => {
  expect(await run('dilithium/ntt/barrett-ct', { cpu: 'cortex-m3' })).toPassChecks({ search: { runs: 20 } });
  expect(await run('dilithium/ntt/barrett-vt', { cpu: 'cortex-m3' })).not.toBeConstantTime();
});

test('the input that a search finds is short enough to read', async () => {
  const source = '@: in a: i16[512] = [r0] within 0 .. 9 / ldrh r0, [r0, #40] @: let b: i16 = r0 within 0 .. 4 / bx lr';
  const result = await called(source, 'buf:1024');
  expect(() => expect(result).toStayInRange({ search: true })).toThrow('i16s:(20 zeros),5,(491 zeros)"');
});

test('a run with no secret or no range, or no run, is an error even under .not', async () => {
  const result = await called('bx lr', '5');
  expect(() => expect(result).not.toBeConstantTime()).toThrow('needs a secret');
  expect(() => expect(result).toStayInRange()).toThrow('needs a range');
  expect(result).toStayInRange({ signed: 32 });
  expect(() => expect(5).not.toBeMemorySafe()).toThrow('the result of program.call');
});
