import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { file, folder, json } from './cli.testing.ts';

const exporting = (id: string, out: string, cpu = 'cortex-m3') => json('export', id, '--cpu', cpu, '--out', out);

test.each([
  ['dilithium/ntt/barrett-ct', 'cortex-m3', 'void dilithium_ntt(int32_t a[256]);'],
  ['dilithium/modmul/barrett-approx', 'avr', 'int32_t dilithium_modmul(int32_t a, int32_t b, int32_t b_scaled);'],
])('%s for %s has its header, and a call that repeats the run', async (id, cpu, prototype) => {
  const out = join(folder, cpu, 'kernel');
  const { elf, symbol, args, buffers, stack } = (await exporting(id, out, cpu)).value;
  const call = (await json('call', elf, symbol, ...args, `--buffers=${buffers}`, `--stack=${stack}`, '--as=i32')).value;
  const { cycles, outputs } = (await json('run', id, '--cpu', cpu)).value;
  expect(call.cycles).toBe(cycles);
  expect(call.buffers[0] ?? call.result | 0).toEqual(outputs.a ?? outputs.r);
  expect(args[0]).toMatch(/^secret:/);
  expect(readFileSync(join(out, 'kernel.h'), 'utf8')).toContain(prototype);
});

test("a scheme's byte strings follow its contract in the header and the call", async () => {
  const out = join(folder, 'scheme');
  const { elf, symbol, args, buffers } = (await exporting('ml-dsa-44/verify', out, 'cortex-m4')).value;
  const call = (await json('call', elf, symbol, ...args, `--buffers=${buffers}`)).value;
  expect(call.cycles).toBe((await json('run', 'ml-dsa-44/verify', '--cpu', 'cortex-m4')).value.cycles);
  expect(readFileSync(join(out, 'kernel.h'), 'utf8')).toContain('const uint8_t *message, size_t message_bytes');
});

test('an export replaces an earlier one, unless that has been edited', async () => {
  const out = join(folder, 'twice');
  await exporting('dilithium/modmul/barrett-approx', out);
  expect((await exporting('dilithium/modmul/montgomery-ct', out)).status).toBe(0);
  appendFileSync(join(out, 'kernel.h'), '// Mine.');
  const { status, value } = await exporting('dilithium/modmul/barrett-approx', out);
  expect([status, value.error.file]).toEqual([2, join(out, 'kernel.h')]);
  expect(readFileSync(join(out, 'Makefile'), 'utf8')).toContain('montgomery-ct');
});

test("nothing is written beside a Makefile of the user's, or into a file", async () => {
  const path = file('Makefile', 'all:');
  expect((await exporting('dilithium/modmul', folder)).value.error.message).toMatch(/Makefile is yours/);
  expect([readFileSync(path, 'utf8'), existsSync(join(folder, 'kernel.h'))]).toEqual(['all:', false]);
  expect((await exporting('dilithium/modmul', path)).value.error.message).toMatch(
    /^Cannot make the folder .*: a file has that name/,
  );
});
