import { expect, test } from 'vitest';
import { positionAfter, positionBefore } from './strides.ts';

test('there may be more regions to step over than a call can take arguments', () => {
  const regions = Array.from({ length: 200_000 }, (_, index) => ({ kind: 'turn', end: { position: 2 * index } }));
  const trace = { regions, steps: { addresses: { length: 400_000 } } };
  const recording = { trace, outline: [], origin: 0, end: { position: 400_000 } };
  expect([positionAfter(recording, 'turn', 4), positionBefore(recording, 'turn', 399_997)]).toEqual([6, 399_996]);
});
