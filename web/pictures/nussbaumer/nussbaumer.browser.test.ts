import { describe, expect, test } from 'vitest';
import { Kernel, record, valuesIn } from '../../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, seek, toNumber } from '../../page.testing.ts';

const FULL = 'polymul/multiply/nussbaumer';
const routeOf = (id) => `/explore/${id}?cpu=cortex-m3`;

/** The regions of one kind in a headless run, each with its signed words by name. */
async function regionsOf(id, wanted) {
  const { trace } = record(await Kernel.load(id, { cpu: 'cortex-m3' }));
  return trace.regions.flatMap((region, index) => {
    if (!wanted(region)) return [];
    const words = (name) =>
      valuesIn(trace, index).flatMap((each) => (each.name === name ? Number(BigInt.asIntN(32, each.value)) : []));
    return { ...region, words };
  });
}

const shown = (page, selector) => poll(async () => (await page.locator(selector).allTextContents()).map(toNumber));
const samples = (regions) => [regions[0], regions[regions.length >> 1], regions.at(-1)];

describe.each([FULL, 'blackboard/nussbaumer'])('%s', (id) => {
  test('each picture shows the words of a headless run', async () => {
    const page = await open(routeOf(id));
    const visit = async (region, tab) => {
      await seek(page, region.end.position);
      if (tab) await press(page, tab);
    };
    for (const region of samples(
      await regionsOf(id, ({ kind, keys }) => kind === 'polynomial_butterfly' && keys.rotation > 0),
    )) {
      await visit(region, 'Rotations');
      await shown(page, '.nussbaumer [data-word]').toEqual(
        ['top', 'bottom', 'top_out', 'bottom_out'].flatMap(region.words),
      );
    }
    for (const region of samples(await regionsOf(id, ({ kind }) => kind === 'toeplitz_product'))) {
      await visit(region, id === FULL ? undefined : 'Toeplitz');
      await shown(page, '[data-word=partial] .box-value').toEqual(region.words('partial'));
    }
    for (const region of samples(await regionsOf(id, ({ kind }) => kind === 'unfold'))) {
      await visit(region, 'Folding');
      await shown(page, '[data-word=coefficient]').toEqual(region.words('result'));
      await press(page, 'Bit budget');
      const bits = () => page.locator('[data-word=scaled_result] .bit').allTextContents();
      await poll(async () => parseInt((await bits()).join(''), 2) | 0).toBe(region.words('scaled_result')[0]);
    }
  });
});

test('Toom-4 shows the words of a headless run, and leads to the next column by keyboard', async () => {
  const page = await open(routeOf(FULL));
  const columns = await regionsOf(FULL, ({ kind }) => kind === 'toom_column');
  for (const region of [columns.at(-1), columns[130], columns[5]]) {
    await seek(page, region.end.position);
    await shown(page, '[data-word=block_2] .box-value, [data-word=at_half] .box-value').toEqual(
      ['block_2', 'at_half'].flatMap(region.words),
    );
    expect(await page.locator('.wrong').count()).toBe(0);
  }
  // With a modifier, a key is the browser's.
  for (const key of ['Control+ArrowRight', 'ArrowDown'])
    await page.getByRole('slider', { name: 'Progress' }).press(key);
  await poll(() => positionOn(page)).toBe(columns[6].end.position);
});

test("Karatsuba's three products are those of a headless run, and a click leads to one", async () => {
  const page = await open(routeOf('blackboard/toeplitz'));
  const [product] = await regionsOf('blackboard/toeplitz', () => true);
  await page.locator('[data-word=small_product]').last().click();
  await shown(page, '[data-word=small_product] .box-value').toEqual(product.words('small_product'));
  expect(await page.locator('[data-word=partial] .box-value').allTextContents()).toEqual(['…', '…']);
});

test.each([
  ['an instruction', 'sub   t, x, y ', 'add   t, x, y ', 'layer 1, row 4'],
  ['a rotation’s address', '\\\\j-\\\\r    @', '\\\\j+\\\\r    @', 'layer 2, row 4'],
])('changing %s marks the first wrong butterfly', async (_, from, to, place) => {
  const page = await open(routeOf('blackboard/nussbaumer'), { edit: { file: 'nussbaumer', from, to } });
  await press(page, 'Rotations');
  await page.locator('.wrong text').click();
  await poll(() => page.locator('.wrong text').textContent()).toBe(`✗ First wrong: ${place}, here`);
});

test.each(SCREENS)('every picture passes axe, $colorScheme at $viewport.width pixels', async (screen) => {
  const page = await open(routeOf(FULL), screen);
  const [product] = await regionsOf(FULL, ({ kind }) => kind === 'toeplitz_product');
  await seek(page, product.end.position);
  await page.locator('[data-word=diagonal]').first().waitFor();
  await expectAccessible(page);
  await press(page, 'Run');
  for (const tab of ['Folding', 'Rotations', 'Toom-4', 'Bit budget']) {
    await press(page, tab);
    await page.locator('.nussbaumer').waitFor();
    await expectAccessible(page);
  }
});
