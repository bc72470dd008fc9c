import { expect, test } from 'vitest';
import { argumentWordsFor, check, samplePolynomials } from './index.ts';
import { requestFor } from './sources.testing.ts';

test('polynomials are random first and extreme after, and all inside their range', () => {
  const options = { length: 64, within: [3, 12288], count: 2 };
  const samples = samplePolynomials(options);
  expect(samples.flat().filter((each) => each < 3 || each > 12288)).toEqual([]);
  expect(samples).toContainEqual(Array(64).fill(12288));
  expect(new Set(samples[1]).size).toBeGreaterThan(60);
  expect(samplePolynomials(options)).toEqual(samples);
  expect(samplePolynomials({ ...options, seed: 2 })[0]).not.toEqual(samples[0]);
});

test.each([
  [{ length: 4 }, 'two whole numbers'],
  [{ length: 4, within: [2, 1] }, 'lower bound first'],
  [{ length: 1e9, within: [0, 1] }, 'from 1 to 65536'],
  [{ length: 1024, within: [0, 1], count: 1e9 }, 'from 0 to 4096'],
])('%j is refused', (options, message) => expect(() => samplePolynomials(options)).toThrow(message));

test.each([
  [
    'cortex-m3',
    `@: out c: i32[4] = [r0]
     @: in a: i32[4] = [r1] within -8 .. 7 secret
     @: in b: u16[4] = [r2] within 1 .. 12288
     @: in count: u32 = r3
     bx lr`,
    /^buf:16 secret:buf:16:mod16 i16s:\d+,\d+,\d+,\d+ 1$/,
  ],
  [
    'avr',
    `;: in key: u8[32] = [r25:r24] secret
     ;: in a: i24 = r22:r21:r20 within -5 .. -2
     ;: in b: u8 = r18 within 7 .. 9
     ret`,
    /^secret:buf:32:random -\d u8:\d$/,
  ],
])('arguments on %s meet the contract', async (cpu, source, pattern) => {
  const words = argumentWordsFor((await requestFor(cpu, source)).program, 'f').join(' ');
  expect(words).toMatch(pattern);
  expect((await check(await requestFor(cpu, source, words))).findings).toEqual([]);
});
