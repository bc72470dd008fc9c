import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CPUS } from '../../emulator/boards.ts';
import { CATALOG, Kernel } from '../catalog/index.ts';
import { compilerFor, findBoard } from '../machine/index.ts';
import { folder, json } from './cli.testing.ts';
import { callWords, expectedJson, exportBriefly } from './export.testing.ts';
import { writeFolder } from './export.ts';
import { exportTo, load, reference } from './index.ts';

const execute = promisify(execFile);

/** An object's name says how it is built, so folders can share theirs. Old dates keep make from building them again. */
async function buildSharing(out: string, objects: string) {
  for (const name of readdirSync(out, { recursive: true })) utimesSync(join(out, name), 1, 1);
  for (const product of ['libkernel.a', 'kernel.elf']) rmSync(join(out, objects, product), { force: true });
  const { stderr } = await execute('make', ['-s', '-j2', `BUILD=${objects}`], { cwd: out });
  expect(stderr).toBe('');
  return join(out, objects, 'kernel.elf');
}

const checkedPrototypes = new Set<string>();

/** Once for each list of parameters. */
async function checkHeader(kernel: Kernel, out: string) {
  const key = kernel.board.cpu + /\(.*\);/.exec(readFileSync(join(out, 'kernel.h'), 'utf8'))[0];
  if (checkedPrototypes.has(key)) return;
  checkedPrototypes.add(key);
  const [compiler, ...chip] = compilerFor(kernel.board).split(' ');
  await execute(compiler, [...chip, '-Wall', '-Wextra', '-Werror', '-fsyntax-only', '-xc', 'kernel.h'], { cwd: out });
}

describe.each(Object.keys(CPUS))('on %s', (cpu) => {
  const ids = CATALOG.filter((entry) => entry.cpu === cpu).map(({ id }) => id);

  test.each(ids)("%s builds with GNU's tools and gives the same results", async (id) => {
    const out = join(folder, 'export');
    rmSync(out, { recursive: true, force: true });
    const kernel = await Kernel.load(id, { cpu });
    const exported = exportBriefly(kernel);
    writeFolder(out, exported.files);
    const [elf] = await Promise.all([buildSharing(out, `../${cpu}`), checkHeader(kernel, out)]);
    // Where nothing is returned, the register may hold an address, which depends on the linker.
    const isVoid = kernel.contract.outputs.every(({ place }) => place.kind === 'memory');
    const { value } = await json('call', elf, ...callWords(exported.call));
    expect(value).toEqual({ ...expectedJson(exported), ...(isVoid && { result: expect.any(Number) }) });
  });
});

test.each([
  ['stm32f207', 'dilithium/ntt/barrett-ct', []],
  ['stm32f407', 'dilithium/ntt', ['-mfloat-abi=hard', '-mfpu=fpv4-sp-d16']],
  ['atmega2560', 'dilithium/ntt', []],
])('C for the %s calls %s through the header and the archive', async (board, id, flags) => {
  const out = join(folder, board);
  await exportTo(out, id, { board });
  await execute('make', ['-s', `CFLAGS=${flags.join(' ')}`], { cwd: out });
  writeFileSync(join(out, 'main.c'), '#include "kernel.h"\nvoid user(int32_t *a) { a[1] = 5; dilithium_ntt(a); }');
  const [compiler, ...chip] = compilerFor(findBoard(undefined, board)).split(' ');
  const linking = ['-nostartfiles', '-Wl,--gc-sections,-e,user', 'main.c', 'build/libkernel.a', '-o', 'user.elf'];
  await execute(compiler, [...chip, ...flags, '-O2', '-Werror', ...linking], { cwd: out });
  const { buffers } = (await load(join(out, 'user.elf'), { board })).call('user', [new Int32Array(256)]);
  const { Q, ntt } = reference.dilithium;
  const residues = (numbers) => Array.from(numbers, (each) => reference.modular.mod(each, Q));
  expect(residues(buffers[0])).toEqual(residues(ntt(Array.from({ length: 256 }, (_, index) => (index === 1 ? 5 : 0)))));
});
