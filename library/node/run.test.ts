import { expect, test } from 'vitest';
import { file } from './cli.testing.ts';
import { Kernel, run } from './index.ts';

const M3 = { cpu: 'cortex-m3' };
const REPLACEMENT = '#include "answer.h"\n.global dilithium_modmul\ndilithium_modmul: movs r0, #ANSWER\nbx lr';

test('run takes a replacement by its path, with includes beside it', async () => {
  file('answer.h', '#define ANSWER (A * 7)');
  const options = { ...M3, defines: { A: 6 }, input: { a: 6, b: 7 }, replace: [file('mine.S', REPLACEMENT)] };
  const { outputs, problem } = await run('dilithium/modmul', options);
  expect([outputs, problem]).toEqual([{ r: 42 }, expect.stringMatching(/^dilithium_modmul fails alone/)]);
});

test('a kernel takes a replacement as text, as a browser must give it', async () => {
  const read = (path) => (path === 'answer.h' ? '#define ANSWER 41' : undefined);
  const kernel = await Kernel.load('dilithium/modmul', { ...M3, read, replace: [{ text: REPLACEMENT }] });
  expect(kernel.run({ input: { a: 6, b: 7 } })).toMatchObject({ outputs: { r: 41 }, correct: false });
});

test('a replacement must be for something that the entry runs', async () => {
  const replace = [{ text: '.global kyber_intt\nkyber_intt: ret' }];
  // One source defines both transforms.
  await expect(run('kyber/ntt/barrett', { cpu: 'avr', replace })).rejects.toThrow(/replaces nothing.*kyber_ntt/);
  expect((await run('kyber/intt/barrett', { cpu: 'avr', replace })).correct).toBe(false);
  await expect(run('polymul/multiply/fnt257', { cpu: 'avr', replace })).rejects.toThrow(/parts: .*fnt257_intt/);
});

test('what is missing or of the wrong kind is named', async () => {
  await expect(run('dilithium/modmul')).rejects.toThrow(/No CPU is given/);
  await expect(Kernel.load('dilithium/modmul', { ...M3, replace: ['mine.S'] })).rejects.toThrow(/take paths/);
});
