import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findEntry } from '../../../library/index.ts';
import { JUDGE } from './judge.ts';

const cpu = 'cortex-m3';
const requestFor = (id) => ({ machines: [{ id, cpu }], input: {}, seed: 1 });

test('an added file is linked in place of the kernel, and can include its files', async () => {
  const id = 'dilithium/modmul/barrett-approx';
  const text = readFileSync(findEntry(id, cpu).source, 'utf8').replace('bx    lr', 'mov r0, r0; bx lr');
  const { original, edited, failure } = await JUDGE.judgeKernel({ files: [{ name: 'mine.S', text }] }, requestFor(id));
  expect([edited.cycles - original.cycles, failure]).toEqual([1, undefined]);
});

test('a kernel stands in for another variant in a whole scheme', async () => {
  const [choice, scheme] = [{ id: 'dilithium/ntt/montgomery-ct', cpu }, 'ml-dsa-44/keygen/hks23'];
  expect(await JUDGE.schemesFor(choice)).toContain(scheme);
  const { original, edited } = await JUDGE.judgeScheme(scheme, choice, { files: [] });
  expect(edited.problem).toBeUndefined();
  expect(edited.cycles).toBeGreaterThan(original.cycles);
});
