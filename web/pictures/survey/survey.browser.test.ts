import { expect, test } from 'vitest';
import { Kernel, record } from '../../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, seek, toNumber } from '../../page.testing.ts';
import { drawInputs, KINDS, operandsOf, RUNS_PER_KIND } from './draws.ts';

const ID = 'dilithium/modmul/barrett-floor';
const ROUTE = `/explore/${ID}?cpu=cortex-m3`;
const kernel = await Kernel.load(ID, { cpu: 'cortex-m3' });
const runs = drawInputs(operandsOf([record(kernel)])).map((input) => kernel.run({ input }));

async function operandsOn(page) {
  const [a, b] = await Promise.all(['a', 'b'].map((name) => page.getByLabel(name, { exact: true }).inputValue()));
  return { a: toNumber(a), b: toNumber(b) };
}

test('the results are those of headless runs, and an extreme loads its operands over what was typed', async () => {
  const page = await open(ROUTE);
  const sorted = runs.toSorted((x, y) => x.outputs.r - y.outputs.r);
  await page.getByLabel('a', { exact: true }).fill('5');
  await seek(page, 2);
  await press(page, 'Error');
  await poll(() => page.locator('.extreme text').last().textContent()).toBe(
    `highest ${(sorted.at(-1).outputs.r / 8380417).toFixed(2)} q`,
  );
  const counts = await page.locator('.survey .column title').allTextContents();
  expect(counts.reduce((sum, title) => sum + toNumber(title.split(' ')[0]), 0)).toBe(runs.length);
  await page.locator('.extreme rect').last().click();
  await poll(() => operandsOn(page)).toEqual(sorted.at(-1).inputs);
  await page.locator('.extreme').first().press('Enter');
  await poll(() => operandsOn(page)).toEqual(sorted[0].inputs);
  expect(await positionOn(page)).toBe(2);
});

test('the histogram shows a leak, and a bar loads operands that take that long', async () => {
  const page = await open(ROUTE);
  await press(page, 'Timing');
  const bars = page.locator('.survey .column');
  const expected = KINDS.flatMap((kind, index) => {
    const all = runs.slice(index * RUNS_PER_KIND, (index + 1) * RUNS_PER_KIND).map(({ cycles }) => cycles);
    return [...new Set(all)]
      .sort((x, y) => x - y)
      .map((cycles) => ({ kind, cycles, count: all.filter((each) => each === cycles).length }));
  });
  await poll(() => bars.locator('title').allTextContents()).toEqual(
    expected.map(({ kind, count, cycles }) => `${kind}: ${count} took ${cycles}. Load one.`),
  );
  expect(await page.getByText('the time tells of the operands').count()).toBe(1);
  const cyclesOfLoaded = async () => kernel.run({ input: await operandsOn(page) }).cycles;
  await bars.nth(expected.length - 3).click();
  await poll(cyclesOfLoaded).toBe(expected.at(-3).cycles);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await poll(cyclesOfLoaded).toBe(expected.at(-2).cycles);
});

test('an estimate that is not rounded breaks its bound, and a long multiply breaks constant time', async () => {
  const unrounded = { file: 'barrett', from: 'lsr #31', to: 'lsr #32' };
  const page = await open('/explore/dilithium/modmul/barrett-standard?cpu=cortex-m3', { edit: unrounded });
  await press(page, 'Error');
  await page.locator('.column.wrong').first().click();
  await press(page, 'Run');
  await page.getByText('outside its range').waitFor();

  const long = { file: 'modmul_barrett_approx', from: 'pop   {r4}', to: 'umull r2, r3, r0, r0; pop {r4}' };
  const leaky = await open('/explore/dilithium/modmul/barrett-approx?cpu=cortex-m3', { edit: long });
  await press(leaky, 'Timing');
  await leaky.getByText('the time tells of the operands').waitFor();
});

test.each(SCREENS)('both pass axe at $viewport.width pixels', async (screen) => {
  const page = await open('/', screen);
  for (const tab of ['Error', 'Timing']) {
    await page.getByRole('button', { name: tab, exact: true }).first().click();
    await poll(() => page.locator('.survey[role=group]:visible').count()).toBe(2);
    await expectAccessible(page);
  }
  expect(await page.getByText(/All took \d+ cycles/).count()).toBe(2);
});
