import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, file, folder, json } from './cli.testing.ts';

const source = file('divide.s', '.syntax unified\n.thumb\n.global f\nf:  udiv r0, r0, r1\n    bx lr\n');
const M3 = ['--cpu', 'cortex-m3'];

test('a finding has its place, and makes the status 1', async () => {
  const { status, value } = await json('check', source, 'f', 'secret:1664', '3329', ...M3);
  expect([status, value.findings]).toMatchObject([
    1,
    [
      {
        kind: 'secret-latency',
        message: expect.stringMatching('udiv'),
        address: 0x08000000,
        function: 'f',
        file: source,
        line: 4,
      },
    ],
  ]);
});

test('a clean result says when there was no secret to leak', async () => {
  const { status, out } = await cli('check', source, 'f', '1664', '3329', ...M3);
  expect([status, out]).toEqual([0, expect.stringMatching(/No findings.*No input is marked secret/)]);
});

test("an entry's witness is two inputs for run", async () => {
  const entry = ['dilithium/ntt/montgomery-vt', ...M3];
  const { value } = await json('check', ...entry, '--out', folder);
  for (const [index, { cycles }] of value.witness.entries()) {
    expect((await json('run', ...entry, '--input', join(folder, `witness-${index + 1}.json`))).value.cycles).toBe(
      cycles,
    );
  }
  expect(value.witness[0].cycles).not.toBe(value.witness[1].cycles);
});

test('a search prints arguments that fail', async () => {
  const path = file('sum.s', '.syntax unified\n.thumb\nf: ldr r0, [r0]\nsadd16 r0, r0, r0\nbx lr\n');
  const { status, out } = await cli(
    'check',
    path,
    'f',
    'buf:4',
    '--cpu',
    'cortex-m4',
    '--signed',
    '16',
    '--within',
    '-9..0x4E20',
  );
  expect([status, out]).toEqual([1, expect.stringMatching(/ i16s:(0,16384|16384,0)\n/)]);
});

test('a fault comes with the findings before it', async () => {
  const { status, value } = await json('check', source, 'f', 'secret:1', '1', '--max-cycles', '1', ...M3);
  expect([status, value.error.kind, value.findings.length]).toEqual([1, 'cycle-limit', 1]);
});

test.each([
  [[source], 'Name the function'],
  [[source, 'f', '--replace', source], 'only for checking a catalog entry'],
  [['dilithium/ntt', '--link', source], 'only for checking a file'],
  [['dilithium/ntt', '--signed', '8'], '16, 32'],
  [['dilithium/ntt', '--within', '2'], 'LOW..HIGH'],
])('%j is bad usage', async (args, message) => {
  expect(await json('check', ...args, ...M3)).toMatchObject({
    status: 2,
    value: { error: { message: expect.stringContaining(message) } },
  });
});

test('list tells a leak by addresses from one by cycles', async () => {
  expect((await cli('list', 'kyber/modmul/lookup')).out).toMatch(/avr +address leak /);
});
