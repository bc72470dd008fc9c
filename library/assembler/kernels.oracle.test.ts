import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { CATALOG } from '../catalog/index.ts';
import { loadedImage } from '../elf/fixtures.ts';
import { link } from '../elf/index.ts';
import { findBoard } from '../machine/index.ts';
import { assemble } from './index.ts';

const KERNELS = readdirSync('native', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.S'))
  .map((path) => `native/${path}`);

const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

/** What a file calls, if it is no entry's own source. */
const CALLED = { 'native/armv7m/ml-dsa/sample_entry.S': ['armv7m/keccak/baseline.S'] };

/** Where the catalog runs a file, if it is an entry's own source. */
function boardFor(path: string) {
  const cpu = CATALOG.find(({ source }) => source === path)?.cpu;
  return findBoard(cpu ?? (path.startsWith('native/avr/') ? 'avr' : 'cortex-m3'));
}

test('there are kernels for both instruction sets', () => {
  expect(KERNELS.some((path) => path.startsWith('native/armv7m/'))).toBe(true);
  expect(KERNELS.some((path) => path.startsWith('native/avr/'))).toBe(true);
});

test.each(KERNELS)('%s loads the same bytes as with GNU', (path) => {
  const board = boardFor(path);
  const called = CATALOG.find(({ source }) => source === path)?.variant.links ?? CALLED[path] ?? [];
  const paths = [path, ...called.map((each) => `native/${each}`)];
  const theirs = paths.map((each) =>
    bytesOf(assembleWithGnu(board, { path: each }, { includeFolders: [dirname(each)] })),
  );
  const ours = paths.map((each) => assemble(each, { board, read }));
  expect(loadedImage(link(ours, { board }))).toEqual(loadedImage(bytesOf(linkWithGnu(board, theirs))));
});
