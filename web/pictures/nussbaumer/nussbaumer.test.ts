import { expect, test } from 'vitest';
import { Kernel, record } from '../../../library/index.ts';
import { piecesOf } from './pieces.ts';
import { stripsOf, transformOf } from './transform.ts';

async function transformsOf(id) {
  const pieces = piecesOf(record(await Kernel.load(id, { cpu: 'cortex-m3' })).trace);
  const maps = [...new Set(pieces.flatMap(({ kind, map }) => (kind === 'polynomial_butterfly' ? map : [])))];
  return maps.map((map) => transformOf(pieces.filter((piece) => piece.map === map)));
}

test.each([
  ['polymul/multiply/nussbaumer', 16, 5],
  ['blackboard/nussbaumer', 4, 3],
])('%s has two transforms and an inverse, with no wrong butterfly', async (id, rowLength, layerCount) => {
  const shape = { rowLength, layerCount, rowCount: 2 * rowLength, firstWrong: undefined };
  const transforms = await transformsOf(id);
  expect(transforms).toMatchObject([false, false, true].map((isInverse) => ({ ...shape, isInverse })));
  expect(transforms.map(({ butterflies }) => butterflies.length)).toEqual(Array(3).fill(rowLength * layerCount));
});

test("a butterfly's strips show a rotation that flips what wraps around, in both directions", async () => {
  const [forward, , inverse] = await transformsOf('blackboard/nussbaumer');
  const rowsOf = (transform) => {
    const butterfly = transform.butterflies.find(({ rotation }) => rotation === 1);
    const [strips, turning] = stripsOf(transform, butterfly, 'y');
    return strips.slice(turning, turning + 2).map(({ words }) => words.map(({ value }) => value));
  };
  const timesY = ([a, b, c, d]) => [0 - d, a, b, c];
  const [before, after] = rowsOf(forward);
  const [difference, divided] = rowsOf(inverse);
  expect([after, difference]).toEqual([timesY(before), timesY(divided)]);
  expect(after).not.toEqual(before);
});
