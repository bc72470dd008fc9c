import { describe, expect, test } from 'vitest';
import { measureLatencies, measureWorkload, recordCircuit, schedule } from '../../library/index.ts';
import { expectAccessible, open, poll, press, routeOf, SCREENS } from '../page.testing.ts';

const cyclesOn = async (page) => Number(await page.getByLabel('Cycles', { exact: true }).textContent());
const numbersIn = async (page, selector) =>
  (await page.locator(selector).allTextContents()).filter(Boolean).map(Number);

test('the datapath shows the recorded signals, forwards and backwards, and its link returns to them', async () => {
  const { clocks } = await recordCircuit('dilithium/ntt', { seed: 3 });
  const page = await open('/explore/dilithium/ntt/2x2?cpu=fpga&seed=3&at=90');
  const expectAt = async (clock) => {
    const { ram, cells, butterflies } = clocks[clock];
    await poll(() => cyclesOn(page)).toBe(clock);
    expect(await numbersIn(page, '.ram-row .coefficient')).toEqual(ram);
    expect(await numbersIn(page, '[data-block="Transposing FIFOs"] .cell text')).toEqual(
      cells.flatMap((cell) => cell?.value ?? []),
    );
    expect(await numbersIn(page, '[data-block="Butterflies 3 and 4"] .cell text:not(.name)')).toEqual(
      butterflies.slice(2).flatMap((each) => Object.values(each).flatMap((staged) => staged?.value ?? [])),
    );
  };
  await expectAt(90);
  await press(page, 'Step');
  await expectAt(91);
  await press(page, 'Run');
  await expectAt(270);
  await press(page, 'Step back');
  await routeOf(page, /at=269/);
  await page.reload();
  await expectAt(269);
});

test('an input out of range is refused, and the last run stays', async () => {
  const page = await open('/explore/dilithium/add?cpu=fpga');
  await page.getByLabel('a', { exact: true }).fill('7');
  await poll(() => page.locator('.coefficient').first().textContent()).toBe('7');
  await page.getByLabel('a', { exact: true }).fill('8380417');
  await poll(() => page.getByRole('alert').textContent()).toContain('outside its range');
  expect(await page.locator('.coefficient').first().textContent()).toBe('7');
});

test('the controls change the model as the library does, and move its bottleneck', async () => {
  const [workload, latencies] = [await measureWorkload('ml-dsa-44/keygen'), await measureLatencies()];
  const page = await open('/explore/ml-dsa-44/keygen?cpu=fpga');
  const expectDesign = async (design, bottleneck) => {
    await poll(() => cyclesOn(page)).toBe(schedule(workload, latencies, design).cycles);
    expect(await page.locator('.critical-path').textContent()).toContain(`The bottleneck is ${bottleneck}`);
  };
  await expectDesign({}, 'arithmetic');
  await page.getByLabel('Keccak cores').selectOption('1');
  await page.getByLabel('Arithmetic units').selectOption('2');
  await routeOf(page, /cores=1.*units=2/);
  await page.reload();
  await expectDesign({ keccakCores: 1, arithmeticUnits: 2 }, 'hashing');
  await press(page, 'As in the paper');
  await expectDesign({}, 'arithmetic');
});

test('the switch leads from a signature in software to the same in hardware, whose pipeline can be turned off', async () => {
  const page = await open('/explore/ml-dsa-44/sign?cpu=cortex-m4');
  await page.getByRole('link', { name: 'FPGA' }).click();
  const abandoned = page.getByRole('button', { name: /abandoned/ });
  await abandoned.waitFor();
  await page.getByLabel('Two-stage pipeline').uncheck();
  await poll(() => abandoned.count()).toBe(0);
});

describe.each(['dilithium/intt?cpu=fpga&at=40', 'ml-dsa-44/sign?cpu=fpga'])('%s', (route) => {
  test.each(SCREENS)('passes axe and fits the screen, $colorScheme at $viewport.width pixels', async (screen) => {
    await expectAccessible(await open(`/explore/${route}`, screen));
  });
});
