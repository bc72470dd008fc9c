import { expect, test } from 'vitest';
import { assemble } from '../assembler/index.ts';
import { link } from '../elf/index.ts';
import { findBoard } from '../machine/index.ts';
import { keyOf } from './objects.ts';
import { loadPacked } from './packed-objects.ts';
import { loadSources } from './sources.ts';

test.each([
  ['native/armv7m/dilithium/ntt_barrett_ct.S', 'cortex-m3', 'sam3x8e'],
  ['native/avr/dilithium/ntt_barrett_ct.S', 'avr', 'atmega1284p'],
])('%s links as it does when assembled on the spot', async (path, cpu, name) => {
  const board = findBoard(cpu, name);
  const sources = await loadSources([path]);
  const fresh = link([assemble(path, { board, read: (file) => sources.get(file) })], { board });
  expect(Buffer.from(link([await loadPacked(keyOf(path, board))], { board })).equals(fresh)).toBe(true);
});

test("another AVR does not get the default one's object", async () => {
  expect(
    await loadPacked(keyOf('native/avr/dilithium/ntt_barrett_ct.S', findBoard('avr', 'atmega2560'))),
  ).toBeUndefined();
});
