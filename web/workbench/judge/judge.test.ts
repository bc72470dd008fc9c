import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findEntry } from '../../../library/index.ts';
import { editedKernel } from './build.ts';
import { JUDGE } from './judge.ts';

const cpu = 'cortex-m3';
const requestFor = (id) => ({ machines: [{ id, cpu }], input: {}, seed: 1 });

test('an added file is linked in place of the kernel, and can include its files', async () => {
  const id = 'dilithium/modmul/barrett-approx';
  const text = readFileSync(findEntry(id, cpu).source, 'utf8').replace('bx    lr', 'mov r0, r0; bx lr');
  const { original, edited, failure } = await JUDGE.judgeKernel({ files: [{ name: 'mine.S', text }] }, requestFor(id));
  expect([edited.cycles - original.cycles, failure]).toEqual([1, undefined]);
});

test('a kernel that is many times as slow is judged, on fewer inputs', async () => {
  const id = 'dilithium/ntt/barrett-ct';
  const { source } = findEntry(id, cpu);
  const text = readFileSync(source, 'utf8').replace(/^dilithium_ntt:/m, '$& mov r1, #1 << 17; 9: subs r1, #1; bne 9b');
  const work = { files: [{ name: source, text }] };
  const { original, edited, failure, tried } = await JUDGE.judgeKernel(work, requestFor(id));
  expect([edited.cycles > 15 * original.cycles, failure, tried < 6]).toEqual([true, undefined, true]);
});

test('a call of another CPU’s file goes to its namesake, and bad definitions are a problem', async () => {
  const files = [
    { name: 'avr.S', text: 'f: ldi r24, 1\nret' },
    { name: 'arm.S', text: '.syntax unified\ng: nop\nf: movs r0, #N\nbx lr' },
  ];
  const work = { files, call: { file: 'avr.S', symbol: 'f', args: [], maxCycles: 1e6 }, defines: ' -D N=7' };
  expect(await JUDGE.judgeCall(work, requestFor(''))).toMatchObject({
    call: { file: 'arm.S', symbol: 'f' },
    returned: { result: 7 },
    problems: [],
    leftOut: [{ file: 'avr.S', holds: 'AVR code' }],
  });
  expect((await JUDGE.judgeCall({ ...work, defines: '=7' }, requestFor(''))).problems[0].message).toMatch('NAME=VALUE');
});

test.each([
  ['\t.CPU Cortex-M4\r', 'cortex-m4'],
  ['.cpu cortex-m3', undefined],
  ['.cpu cortex-m7', undefined],
  ['@ .cpu cortex-m4', undefined],
])('a file with %j is meant for another CPU: %s', async (line, intendedCpu) => {
  const verdict = await JUDGE.judgeCall({ files: [{ name: 'f.S', text: `${line}\nf: bx lr` }] }, requestFor(''));
  expect([verdict.returned.cycles, verdict.intendedCpu]).toEqual([2, intendedCpu]);
});

test('edits share one original, and none sees the one before', async () => {
  const choice = { id: 'dilithium/modmul/barrett-approx', cpu };
  const { source } = findEntry(choice.id, cpu);
  const text = readFileSync(source, 'utf8').replace('bx    lr', 'nop; bx lr');
  const slower = await editedKernel(choice, { files: [{ name: source, text }] });
  const unedited = await editedKernel(choice, { files: [] });
  expect(unedited.original).toBe(slower.original);
  expect(slower.run().cycles - unedited.run().cycles).toBe(1);
});

test('a kernel stands in for another variant in a whole scheme', async () => {
  const [choice, scheme] = [{ id: 'dilithium/ntt/montgomery-ct', cpu }, 'ml-dsa-44/keygen/hks23'];
  expect(await JUDGE.schemesFor(choice)).toContain(scheme);
  const { original, edited } = await JUDGE.judgeScheme(scheme, choice, { files: [] });
  expect(edited.problem).toBeUndefined();
  expect(edited.cycles).toBeGreaterThan(original.cycles);
});
