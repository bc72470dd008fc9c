// Has simavr and cm_timing.py count each operation of each tuned scheme once, on the ELF that `export` writes.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CATALOG, EXPORTED_ELF, exportKernel, Kernel } from '../../library/catalog/index.ts';
import { seedWith } from '../../library/catalog/samples.testing.ts';
import { totalsWithReference } from '../oracles/cm-timing.ts';
import { Simavr } from '../oracles/simavr.ts';

const TUNED = CATALOG.filter(({ operation, variant }) => operation.scheme && variant.name === 'tuned');
const MOST_INSTRUCTIONS = 100e6;

const simavr = new Simavr();
const folder = mkdtempSync(join(tmpdir(), 'twiddle-confirm-'));

afterAll(() => {
  simavr.remove();
  rmSync(folder, { recursive: true });
});

function countWithSimavr(kernel, seed, elf) {
  expect(kernel.program.bytes).toBe(elf);
  kernel.enter({ seed });
  return simavr.run(kernel.program, MOST_INSTRUCTIONS, 'last').states[0];
}

function countWithModel(kernel, call, elf) {
  writeFileSync(join(folder, EXPORTED_ELF), elf);
  return totalsWithReference(join(folder, EXPORTED_ELF), kernel.board, call);
}

test.for(TUNED)('$id on $cpu', async ({ id, cpu, operation }) => {
  const kernel = await Kernel.load(id, { cpu });
  // An attempt that is accepted runs every step that a rejected one does.
  const seed = operation.scheme.attempts ? seedWith(kernel, (attempts) => attempts === 1) : 1;
  const { cycles, instructions, correct } = kernel.run({ seed });
  expect(correct).toBe(true);
  const { files, call } = exportKernel(kernel, { seed });
  const elf = files.get(EXPORTED_ELF);
  const theirs = cpu === 'avr' ? countWithSimavr(kernel, seed, elf) : await countWithModel(kernel, call, elf);
  expect(theirs).toMatchObject({ cycles, instructions });
});
