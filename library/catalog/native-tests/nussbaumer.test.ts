// The Nussbaumer product at the end of its 24 bits, and the annotations that its picture is drawn from.

import { beforeAll, describe, expect, test } from 'vitest';
import { modular, nussbaumer, polynomial } from '../../reference/index.ts';
import { valuesIn } from '../../trace/index.ts';
import { Kernel, record } from '../index.ts';
import { filled, sparse } from './inputs.testing.ts';

const cpu = 'cortex-m3';

let kernel;
beforeAll(async () => {
  kernel = await Kernel.load('polymul/multiply/nussbaumer', { cpu });
});

describe('the bits of the product', () => {
  const wrongModulo = (bits) => {
    const { inputs, outputs } = kernel.run();
    const expected = polynomial.negacyclicProduct(inputs.a, inputs.b, 2 ** bits);
    return outputs.c.filter((value, index) => modular.mod(value, 2 ** bits) !== expected[index]).length;
  };

  test.each([13, 19, 24])('are right modulo 2^%d', (bits) => {
    expect(wrongModulo(bits)).toBe(0);
  });

  test('end at 24: modulo 2^25 about half the coefficients are wrong', () => {
    expect(kernel.run().outputs.modulus).toBe(2 ** 24);
    expect(wrongModulo(25)).toBeGreaterThan(96);
  });

  test.each([
    [2 ** 23 - 1, 2 ** 23 - 1],
    [-(2 ** 23), -(2 ** 23)],
    [2 ** 23, -(2 ** 23)],
    [2 ** 24, 0],
  ])('give a coefficient %d as %d', (exact, given) => {
    const { outputs } = kernel.run({ input: { a: sparse({ 255: -exact }), b: sparse({ 1: 1 }) } });
    expect(outputs.c).toEqual(sparse({ 0: given }));
  });
});

test('the reference maps compose to the schoolbook product', () => {
  const { homM, homV, biHom, homI, MODULUS } = nussbaumer;
  const { a, b } = kernel.valuesFor().inputs;
  const product = homI(biHom(homM(a), homV(b))).map((value) => modular.mod(value, MODULUS));
  expect(product).toEqual(polynomial.negacyclicProduct(a, b, MODULUS));
});

describe.each([
  ['nussbaumer', 11],
  ['tuned', 10],
])('the annotations of %s', (variant, stages) => {
  let inputs;
  let trace;
  beforeAll(async () => {
    ({ inputs, trace } = record(await Kernel.load(`polymul/multiply/${variant}`, { cpu })));
  });

  /** The regions of one kind inside a map, each as its keys, and the words of each name that it holds. */
  function regionsOf(map, kind) {
    const isInside = ({ kind: own, parent }) => own === map || (parent >= 0 && isInside(trace.regions[parent]));
    return trace.regions.flatMap((region, index) => {
      if (region.kind !== kind || !isInside(region)) return [];
      const values = valuesIn(trace, index);
      const named = (name) => values.filter((each) => each.name === name).map(({ value }) => Number(value) | 0);
      return { ...region.keys, named };
    });
  }

  const POINTS = ['at_0', 'at_1', 'at_minus_1', 'at_2', 'at_minus_2', 'at_half', 'at_infinity'];
  const BLOCKS = ['block_0', 'block_1', 'block_2', 'block_3'];
  const layersOf = (map, order) => {
    const butterflies = regionsOf(map, 'polynomial_butterfly');
    return order.map((layer) => butterflies.filter((butterfly) => butterfly.layer === layer));
  };

  /** Checks that a layer takes `rows` to the rows that it returns, each word once, as its keys say. */
  function follow(rows, butterflies) {
    const next = filled(512, undefined);
    const [said, due] = [[], []];
    for (const { index, span, rotation, coefficient: j, inverse, named } of butterflies) {
      const [turned, sign] = [(j - rotation) & 15, j < rotation ? -1 : 1];
      const [from, to] = inverse ? [j, turned] : [turned, j];
      const [top, bottom] = [rows[16 * index + j], rows[16 * (index + span) + from]];
      const results = inverse ? [top + bottom, sign * (top - bottom)] : [top + sign * bottom, top - sign * bottom];
      [next[16 * index + j], next[16 * (index + span) + to]] = results.map((word) => word | 0);
      said.push(...['top', 'bottom', 'top_out', 'bottom_out'].flatMap(named));
      due.push(...[top, bottom, ...results].map((word) => word | 0));
    }
    expect(said).toEqual(due);
    expect([butterflies.length, next.includes(undefined)]).toEqual([256, false]);
    return next;
  }

  function transformed(map, a) {
    const folded = filled(512, 0).map((_, index) => (index < 256 ? a[16 * (index % 16) + (index >> 4)] : 0));
    return layersOf(map, [0, 1, 2, 3, 4]).reduce(follow, folded);
  }

  /** The values of `names`, as [row][name][key], from regions that come in the order of their keys. */
  const gather = (regions, names) =>
    [...Array(32).keys()].flatMap((row) =>
      names.flatMap((name) => regions.filter((region) => region.row === row).flatMap(({ named }) => named(name))),
    );

  test('follow Hom-V from the folding to the vectors', () => {
    const columns = regionsOf('hom_v', 'toom_column');
    expect(gather(columns, BLOCKS)).toEqual(transformed('hom_v', inputs.b));
    expect(gather(columns, POINTS)).toEqual(nussbaumer.homV(inputs.b));
  });

  test('follow Hom-M from the folding to the matrices', () => {
    const diagonals = regionsOf('hom_m', 'toeplitz_diagonal').sort((a, b) => a.diagonal - b.diagonal);
    const unwrapped = diagonals.filter(({ diagonal }) => diagonal >= 0);
    expect(gather(unwrapped, BLOCKS)).toEqual(transformed('hom_m', inputs.a));
    expect(gather(diagonals, POINTS)).toEqual(nussbaumer.homM(inputs.a));
  });

  test('follow BiHom and Hom-I back to the product', () => {
    const [matrices, vectors] = [nussbaumer.homM(inputs.a), nussbaumer.homV(inputs.b)];
    const products = nussbaumer.biHom(matrices, vectors);
    const small = regionsOf('bihom', 'toeplitz_product');
    const columns = regionsOf('hom_i', 'toom_column');
    const operands = ['diagonal', 'coefficient', 'result'].map((name) => gather(small, [name]));
    expect([...operands, gather(columns, POINTS)]).toEqual([matrices, vectors, products, products]);

    const rows = layersOf('hom_i', [4, 3, 2, 1, 0]).reduce(follow, gather(columns, BLOCKS));
    const c = [];
    for (const { row, coefficient: j, named } of regionsOf('hom_i', 'unfold')) {
      expect(['top', 'bottom'].flatMap(named)).toEqual([rows[16 * row + j], rows[16 * (row + 16) + ((j - 1) & 15)]]);
      [c[16 * j + row]] = named('result');
    }
    expect(c).toEqual(nussbaumer.homI(products));
  });

  test('say where each stage leaves its data, which is where the next finds it', () => {
    const addresses = (name) => trace.values.filter((each) => each.name === name).map(({ value }) => value);
    const [sources, targets] = [addresses('source'), addresses('target')];
    // Three stages of Hom-M, whose last target is BiHom's matrices, and then the rest in a chain.
    expect([...sources.slice(1, 3), ...addresses('matrices').slice(-1)]).toEqual(targets.slice(0, 3));
    expect(sources.slice(4)).toEqual(targets.slice(3, -1));
    expect(targets).toHaveLength(stages);
  });
});
