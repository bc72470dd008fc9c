import { expect, test } from 'vitest';
import { firmwareSource } from '../machine/firmware.testing.ts';
import { cli, file, json } from './cli.testing.ts';

const ESCAPES = [0x1b, 0x5b, 0x32, 0x4a, 0xc2, 0x9b, 0x7f, 0x0d, 0x41, 0x09, 0xff, 0x0d, 0x0a];

const saying = (bytes) => Array.from(bytes, (byte) => `say ${byte}`).join('\n');
const printing = (text) => saying(Buffer.from(text));
const exec = (main) => [
  'exec',
  file('firmware.s', `.syntax unified; .thumb; ${firmwareSource(main)}\n`),
  ...['--board', 'mps2-an385'],
];
const exit = (status) => `movs r0, #0x20; adr r1, 1f; bkpt #0xab; .balign 4; 1: .word 0x20026, ${status}`;

test('standard output has the console, and standard error the rest', async () => {
  const { status, out, err } = await cli(...exec(printing('hi\n')));
  expect([status, out]).toEqual([0, 'hi\n']);
  expect(err).toMatch(/^The firmware halted .*mps2-an385.*\ncycles +\d+\ninstructions +19\n$/);
});

test.each([0, 3])('an exit with status %i is reported', async (exitCode) => {
  const count = expect.any(Number);
  const chip = { cpu: 'cortex-m3', board: 'mps2-an385' };
  expect(await json(...exec(`${printing('é')}\n${exit(exitCode)}`))).toEqual({
    status: Math.sign(exitCode),
    value: { ...chip, cycles: count, instructions: count, console: 'é', stop: 'exited', exitCode },
  });
});

test.each([
  ['ok', 0, { stop: 'matched', console: 'ok' }],
  ['never', 1, { stop: 'halted', console: 'ok!' }],
  ['', 2, { error: { kind: 'usage' } }],
])('--until "%s" gives the status %i', async (text, status, value) => {
  expect(await json(...exec(printing('ok!')), '--until', text)).toMatchObject({ status, value });
});

test('a fault has its source line, and keeps what was printed', async () => {
  const main = `${printing('a')}\nudf #0`;
  const line = firmwareSource(main).split('\n').indexOf('udf #0') + 1;
  const error = { kind: 'undefined-instruction', line };
  expect(await json(...exec(main))).toMatchObject({ status: 1, value: { console: 'a', stop: 'fault', error } });
  expect(await cli(...exec(main))).toEqual({
    status: 1,
    out: 'a\n',
    err: expect.stringContaining(`.s:${line}: at 0x`),
  });
});

test('no control character reaches the terminal raw', async () => {
  expect((await cli(...exec(saying(ESCAPES)))).out).toBe('\\x1b[2J\\x9b\\x7f\\x0dA\t\ufffd\n');
  const { out } = await cli(...exec(saying(ESCAPES)), '--json');
  expect(out.trimEnd()).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(out).console).toBe(new TextDecoder().decode(Uint8Array.from(ESCAPES)));
});
