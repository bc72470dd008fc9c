import { expect, test } from 'vitest';
import { polynomial } from '../../reference/index.ts';
import { CATALOG, Kernel } from '../index.ts';
import { sparse } from './inputs.testing.ts';

const MODULO_2_13 = CATALOG.filter(({ variant }) => variant.constants?.modulus === 2 ** 13);

test.each(MODULO_2_13)('$id wraps the highest products round with their signs', async ({ id, cpu }) => {
  const kernel = await Kernel.load(id, { cpu });
  for (const [i, j] of [
    [255, 1],
    [255, 255],
    [253, 3],
    [128, 128],
  ]) {
    const { outputs } = kernel.run({ input: { a: sparse({ [i]: 0xffff }), b: sparse({ [j]: 4095 }) } });
    expect(outputs.c.map((coefficient) => coefficient % 2 ** 13)).toEqual(sparse({ [i + j - 256]: 4095 }));
  }
});

test.each(MODULO_2_13)('$id has no fourteenth bit to give', async ({ id, cpu }) => {
  const { inputs, outputs, correct } = (await Kernel.load(id, { cpu })).run();
  expect(correct).toBe(true);
  expect(outputs.c.map((coefficient) => coefficient % 2 ** 14)).not.toEqual(
    polynomial.negacyclicProduct(inputs.a, inputs.b, 2 ** 14),
  );
});
