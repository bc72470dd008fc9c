import { expect, test } from 'vitest';
import { extremeInputs } from './extremes.ts';

test.each([4, 256, 1024])('the signs of %d coefficients line up the sums of every layer', (length) => {
  const inputs = extremeInputs([{ name: 'a', length, bounds: { low: -1n, high: 1n } }]);
  for (let span = 1; span < length; span *= 2) {
    expect(inputs).toContainEqual({ a: Array.from({ length }, (_, index) => (index & span ? -1 : 1)) });
  }
});
