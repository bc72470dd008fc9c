import { expect, test } from 'vitest';
import { file } from './cli.testing.ts';
import { Kernel, run } from './index.ts';

const M3 = { cpu: 'cortex-m3' };
const REPLACEMENT = '#include "answer.h"\n.global dilithium_modmul\ndilithium_modmul: movs r0, #ANSWER\nbx lr';

test('run takes a replacement by its path, with includes beside it', async () => {
  file('answer.h', '#define ANSWER (A * 7)');
  const options = { ...M3, defines: { A: 6 }, input: { a: 6, b: 7 }, replace: [file('mine.S', REPLACEMENT)] };
  expect(await run('dilithium/modmul', options)).toMatchObject({ outputs: { r: 42 }, correct: true });
});

test('a kernel takes a replacement as text, as a browser must give it', async () => {
  const read = (path) => (path === 'answer.h' ? '#define ANSWER 41' : undefined);
  const kernel = await Kernel.load('dilithium/modmul', { ...M3, read, replace: [{ text: REPLACEMENT }] });
  expect(kernel.run({ input: { a: 6, b: 7 } })).toMatchObject({ outputs: { r: 41 }, correct: false });
});

test('what is missing or of the wrong kind is named', async () => {
  await expect(run('dilithium/modmul')).rejects.toThrow(/No CPU is given/);
  await expect(Kernel.load('dilithium/modmul', { ...M3, replace: ['mine.S'] })).rejects.toThrow(/take paths/);
});
