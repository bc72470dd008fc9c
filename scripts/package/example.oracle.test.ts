// example/ under GNU's tools.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { compilerFor, findBoard, load, run, samplePolynomials } from '../../library/node/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'example-'));
afterAll(() => rmSync(folder, { recursive: true }));

function compiled(source, cpu) {
  const [command, ...flags] = compilerFor(findBoard(cpu)).split(' ');
  const object = join(folder, `${cpu}.o`);
  execFileSync(command, [...flags, '-O2', '-c', source, '-o', object]);
  return object;
}

test.each(['cortex-m3', 'avr'])('the NTT for %s runs alike from either assembler', async (cpu) => {
  const source = `example/src/${cpu}/ntt.S`;
  const input = Int16Array.from(samplePolynomials({ length: 512, within: [-6144, 6144] })[0]);
  const callOf = async (file) => (await load(file, { cpu })).call('falcon_ntt', [input]);
  expect(await callOf(compiled(source, cpu))).toEqual(await callOf(source));
});

test.each(['permute.S', 'permute.c'])('the object of %s stands in for Keccak in ML-DSA', async (name) => {
  const replace = [compiled(`example/keccak/${name}`, 'cortex-m3')];
  expect(await run('ml-dsa-44/keygen', { cpu: 'cortex-m3', replace })).toMatchObject({
    correct: true,
    replacements: [{ verdict: 'right' }],
  });
});
