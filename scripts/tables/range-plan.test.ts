import { expect, test } from 'vitest';
import { dilithium, modular } from '../../library/reference/index.ts';
import { fractionLimit } from './armv7m-tuned-dilithium.ts';
import { upTo } from './lists.ts';
import { addProduct, planRanges } from './range-plan.ts';

const { Q, ZETAS } = dilithium;

/** Two passes in which each coefficient grows by one, and a reduction brings a whole group back to one. */
const growing = (outputSize) => ({
  loops: [0, 2].map((layer) => ({ layer, stride: 64, start: 0, step: 1, turns: 64, groups: [0] })),
  inputSize: 10,
  outputSize,
  precautions: () => ['reduce'],
  follow(sizes, _loop, _index, taken) {
    if (taken.has('reduce')) sizes.fill(1);
    addProduct(sizes, 0, 1, 1);
    addProduct(sizes, 2, 3, 1);
  },
});

test.each([
  [12, [0, 0]],
  [3, [1, 0]],
  [2, [0, 1]],
])('a plan for an output within %d keeps only the reductions that it needs', (outputSize, counts) => {
  expect(planRanges(growing(outputSize)).map(({ groups }) => groups[0].taken.size)).toEqual(counts);
});

test('a range that no plan can keep stops the generator', () => {
  expect(() => planRanges(growing(1))).toThrow(/No choice of reductions/);
});

test('each twiddle factor multiplies exactly up to its limit, and some fail just beyond it', () => {
  const isExact = (a, b) => {
    const f = (Math.imul(a, modular.barrettScaled(b, Q)) + (Math.imul(a >> 8, modular.barrettTail(b, Q)) >> 8)) | 0;
    return (f - (f >> 10) + (f >> 23) + 256) >> 9 === modular.centred(modular.multiply(a, b, Q), Q);
  };
  const failing = (share) =>
    ZETAS.filter((b) => {
      const size = Math.min(Math.floor(share * fractionLimit(b)), 2 ** 31 - 1);
      return upTo(256).some((step) => !isExact(size - step, b) || !isExact(step - size, b));
    });
  expect(failing(1)).toEqual([]);
  expect(failing(1.02).length).toBeGreaterThan(200);
});
