import { expect, test } from 'vitest';
import { Kernel, record } from '../../../library/index.ts';
import { followableMaps, MAPS } from './maps.ts';
import { piecesOf } from './pieces.ts';
import { isWrong } from './toom.ts';
import { journeyOf, trailOf } from './trail.ts';
import { stripsOf, transformOf } from './transform.ts';

const [FULL, SMALL] = ['polymul/multiply/nussbaumer', 'blackboard/nussbaumer'];

const recordings = {};
const recordingOf = (id) => (recordings[id] ??= Kernel.load(id, { cpu: 'cortex-m3' }).then((kernel) => record(kernel)));

async function transformsOf(id) {
  const pieces = piecesOf((await recordingOf(id)).trace);
  const maps = [...new Set(pieces.flatMap(({ kind, map }) => (kind === 'polynomial_butterfly' ? map : [])))];
  return maps.map((map) => transformOf(pieces.filter((piece) => piece.map === map)));
}

test.each([
  [FULL, 16, 5],
  [SMALL, 4, 3],
])('%s has two transforms and an inverse, with no wrong butterfly', async (id, rowLength, layerCount) => {
  const shape = { rowLength, layerCount, rowCount: 2 * rowLength, firstWrong: undefined };
  const transforms = await transformsOf(id);
  expect(transforms).toMatchObject([false, false, true].map((isInverse) => ({ ...shape, isInverse })));
  expect(transforms.map(({ butterflies }) => butterflies.length)).toEqual(Array(3).fill(rowLength * layerCount));
});

test("a butterfly's strips show a rotation that flips what wraps around, in both directions", async () => {
  const [forward, , inverse] = await transformsOf(SMALL);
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

test.each([FULL, 'polymul/multiply/tuned'])(
  'each use of Toom-4 in %s is right, until a word is changed',
  async (id) => {
    const pieces = piecesOf((await recordingOf(id)).trace).filter(({ words }) => words.at_half);
    expect(pieces.filter(isWrong)).toEqual([]);
    for (const stage of ['toeplitz_expansion', 'toom_evaluation', 'toom_combination']) {
      const piece = pieces.find((each) => each.stage === stage);
      const at_half = [{ value: piece.words.at_half[0].value ^ 1 }];
      expect(isWrong({ ...piece, words: { ...piece.words, at_half } }), stage).toBe(true);
    }
  },
);

test.each([
  [FULL, 'hom_m', 'a', 15],
  [FULL, 'hom_v', 'b', 15],
  [SMALL, 'hom_m', 'a', 9],
  [SMALL, 'hom_v', 'b', 9],
])('in %s, a trail through %s leads from the input to the output', async (id, operand, input, length) => {
  const recording = await recordingOf(id);
  const journey = journeyOf(recording, operand);
  const { length: count } = journey.polynomial;
  for (const [n, turn] of [0, 5, 11, count - 7, count - 1].map((n, turn) => [n, turn])) {
    const turns = Array.from({ length }, (_, step) => ((turn * 2_654_435_761) >>> (2 * step)) % (turn < 3 ? 2 : 4));
    const steps = trailOf(journey, n, turns);
    expect(steps).toHaveLength(length);
    expect(steps[0].taken.word.value).toBe(recording.inputs[input][n]);
    for (const [before, { name, taken, position, instruction }] of steps.slice(1).entries()) {
      // Each word is made from the one before, which in the small product's matrix may have changed its sign.
      const sizes = taken.sum.filter(Number.isInteger).map(Math.abs);
      expect(sizes, name).toContain(Math.abs(steps[before].taken.word.value));
      expect(position).toBeGreaterThanOrEqual(steps[before].position);
      expect(instruction).toMatch(/^(ldr|str|add|sub|rsb|mul|mla|mls|lsl|asr)/);
      const [x, sign, y] = taken.sum;
      if (/layer/i.test(name)) expect(taken.word.value).toBe((sign === '+' ? x + y : x - y) | 0);
    }
    const { where, word } = steps.at(-1).taken;
    expect(word.value).toBe(recording.ending.verdict.outputs.c[/\d+/.exec(where)[0]]);
  }
});

test('a product is not followed if others are added to it, or if it lies deep in a scheme', () => {
  const count = (kinds, position) =>
    followableMaps({ outline: kinds.map((kind) => ({ kind, end: { position } })) }).length;
  expect([count(MAPS, 35_000), count(MAPS.with(3, 'hom_v'), 35_000), count(MAPS, 4_000_000)]).toEqual([4, 0, 0]);
});
