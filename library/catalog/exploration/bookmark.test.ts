import { expect, test } from 'vitest';
import { bookmarkAt, Exploration, findBookmark, Kernel } from '../index.ts';

const explore = async (id) => new Exploration(await Kernel.load(id, { cpu: 'cortex-m3' }));

test('a bookmark is exact in the same code, and finds the same butterfly in other code', async () => {
  const [first, second] = await Promise.all(
    ['barrett-ct', 'montgomery-ct'].map((name) => explore(`dilithium/ntt/${name}`)),
  );
  const butterflyOf = (run) => run.recordingAt(0).trace.regions.filter(({ kind }) => kind === 'butterfly')[700];
  const { position } = butterflyOf(first).end;
  const bookmark = bookmarkAt(first.recordingAt(position - 1), position - 1);
  expect(bookmark.regions).toMatch(/^pass\.\d\/butterfly\.\d+$/);
  expect(findBookmark(first, bookmark)).toEqual({ position: position - 1, hasChanged: false });
  expect(findBookmark(second, bookmark)).toEqual({ position: butterflyOf(second).start.position, hasChanged: true });
});

test('a region that is gone leads to the one around it', async () => {
  const run = await explore('dilithium/ntt/barrett-ct');
  const pass = run.summary.outline.filter(({ kind }) => kind === 'pass')[1];
  const bookmark = { position: 5, regions: 'pass.1/butterfly.99999/modmul.0', programHash: '00000000' };
  expect(findBookmark(run, bookmark).position).toBe(pass.start.position);
});
