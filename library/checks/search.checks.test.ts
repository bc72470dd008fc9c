import { expect, test } from 'vitest';
import { parseArgumentWords } from '../machine/index.ts';
import { HALF_APPROXIMATE_NTT } from './half-approximate.fixtures.ts';
import { check } from './index.ts';
import { requestFor } from './sources.testing.ts';

test.each([1, 2, 3, 4, 5, 6])("with seed %i, a search finds and shrinks the overflow of Kyber's NTT", async (seed) => {
  const request = await requestFor('avr', HALF_APPROXIMATE_NTT, 'buf:512');
  const { findings, search } = await check(request, { search: { within: [-2, 2], runs: 5000, seed } });
  expect(findings.map(({ kind }) => kind)).toEqual(['overflow']);
  const [{ value: bytes }] = parseArgumentWords(search.failure.args, { seed, ramBytes: 512 });
  const coefficients = [...new Int16Array(bytes.buffer)];
  expect(Math.max(...coefficients.map(Math.abs))).toBeLessThanOrEqual(2);
  expect(coefficients.filter(Boolean).length).toBeLessThan(100);
  expect((await check({ ...request, args: [bytes] })).findings).toEqual(findings);
});

test('with no annotations, the listed sums lead it there too', async () => {
  const request = await requestFor('avr', HALF_APPROXIMATE_NTT.replaceAll(/;:.*/g, ''), 'buf:512');
  const { findings } = await check(request, { signed: 16, search: { within: [-2, 2] } });
  expect(findings.map(({ instruction }) => instruction)).toEqual([expect.stringMatching(/^(adc r17|sbc r23), r25$/)]);
});
