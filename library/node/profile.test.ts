import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { firmwareSource } from '../machine/firmware.testing.ts';
import { cli, file, folder, json } from './cli.testing.ts';

const path = join(folder, 'out.json');
const firmware = file('firmware.s', `.syntax unified; .thumb; .global vector1\n${firmwareSource('say 65')}\n`);
const square = file('square.s', 'square: mul r24, r24\nret\n');

test.each([
  [['run', 'dilithium/ntt/barrett-ct', '--cpu', 'cortex-m3']],
  [['run', 'keccak/permute/baseline', '--cpu', 'avr']],
  [['call', square, 'square', '3', '--cpu', 'avr']],
  [['exec', firmware, '--board', 'mps2-an385']],
])("a profile's lines add up to the cycles of %s", async (args) => {
  const { status, value } = await json(...args, '--profile-file', path);
  expect(status).toBe(0);
  expect(value.profile.lines.reduce((sum, { cycles }) => sum + cycles, 0)).toBe(value.cycles);
  expect(JSON.parse(readFileSync(value.profile.file, 'utf8')).profiles[0].endValue).toBe(value.cycles);
});

test("a profile stays out of firmware's own output", async () => {
  const { out, err } = await cli('exec', firmware, '--board', 'mps2-an385', '--profile', '--profile-file', path);
  expect(out).toBe('A\n');
  expect(err).toMatch(/100\.0% +1 +vector1\n/);
});

test('a file that cannot be written is named', async () => {
  const { status, err } = await cli('call', square, 'square', '--cpu', 'avr', '--profile-file', folder);
  expect([status, err]).toEqual([2, expect.stringContaining(`Cannot write ${folder}`)]);
});

test('a profile does not take the place of a source', async () => {
  const { status, err } = await cli('call', square, 'square', '--cpu', 'avr', '--profile-file', square);
  expect([status, err]).toEqual([2, expect.stringContaining('is not a profile')]);
  expect(readFileSync(square, 'utf8')).toMatch(/^square:/);
});
