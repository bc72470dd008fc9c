import { describe, expect, test } from 'vitest';
import { Kernel, profile, run } from '../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, toNumber } from '../page.testing.ts';

const KEM = { id: 'ml-kem-512/decaps/haz24', cpu: 'cortex-m4' };
const SIGNATURE = { id: 'ml-dsa-44/sign/hks24', cpu: 'cortex-m3' };
const SLOW = { id: 'firesaber/decaps/ntt', cpu: 'avr' };

const chartOn = (page) => page.getByRole('application', { name: 'Flame chart' });
const readout = (page) => page.locator('.flame-readout').textContent();
const settled = (page) => page.locator('.flame[aria-busy=false]').waitFor();
const cyclesOn = async (page) => toNumber(await page.getByLabel('Cycles', { exact: true }).textContent());

async function openScheme({ id, cpu }, options) {
  const page = await open(`/explore/${id}?cpu=${cpu}`, options);
  await settled(page);
  return page;
}

async function figuresOn(page) {
  const [names, values] = await Promise.all(
    ['dt', 'strong'].map((tag) => page.locator(`.scheme-figures ${tag}`).allTextContents()),
  );
  return Object.fromEntries(names.map((name, index) => [name, toNumber(/[\d,.]*/.exec(values[index])[0])]));
}

function figuresOf({ cycles, hashShare, stackBytes, ramBytes, flashBytes }) {
  const Hashing = Number((100 * hashShare).toFixed(1));
  return { 'Whole run': cycles, Hashing, Stack: stackBytes, RAM: ramBytes, Flash: flashBytes };
}

async function windowOn(page) {
  const [, from, to] = /Cycles ([\d,]+) to ([\d,]+)/.exec(await page.locator('.scheme figcaption').textContent());
  return [toNumber(from), toNumber(to)];
}

/** Presses a key until the chosen block's description matches. */
async function choose(page, key, pattern) {
  for (let presses = 0; presses < 60 && !pattern.test(await readout(page)); presses++) {
    await page.keyboard.press(key);
    await settled(page);
  }
  expect(await readout(page)).toMatch(pattern);
}

describe('a key exchange', () => {
  test('shows the figures of a headless run, for any seed, and says what the code is for', async () => {
    const page = await openScheme(KEM);
    expect(await figuresOn(page)).toMatchObject(figuresOf(await run(KEM.id, KEM)));
    expect(await page.locator('.scheme-note').textContent()).toMatch(/FIPS 203.*round 3.*power or fault attacks/);
    await page.getByLabel('Seed').fill('7');
    await page.keyboard.press('Enter');
    const { cycles } = await run(KEM.id, { ...KEM, seed: 7 });
    await poll(async () => (await figuresOn(page))['Whole run']).toBe(cycles);
  });

  test('is zoomed by the wheel and moved by a drag, and a link keeps the window', async () => {
    const page = await openScheme(KEM);
    const [, cycles] = await windowOn(page);
    const { x, y, width } = await chartOn(page).boundingBox();
    await page.mouse.move(x + width / 2, y + 40);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await poll(async () => (await windowOn(page))[0] / cycles).toBeCloseTo(0.25);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + 40, { steps: 3 });
    await page.mouse.up();
    await poll(async () => (await windowOn(page))[0] / cycles).toBeCloseTo(0.375);
    const window = await windowOn(page);
    await poll(() => decodeURIComponent(page.url())).toContain(`cycles=${window}`);
    await page.reload();
    expect(await windowOn(page)).toEqual(window);
  });

  test('takes the machine down with repeated clicks, and then follows it', async () => {
    const page = await openScheme(KEM);
    for (let clicks = 0; clicks < 5; clicks++) {
      await chartOn(page).click({ position: { x: 600, y: 36 } });
      await settled(page);
    }
    const [from, to] = await windowOn(page);
    await poll(async () => from <= (await cyclesOn(page)) && (await cyclesOn(page)) <= to).toBe(true);
    expect(await page.locator('.blocks path[data-kind=instruction]').count()).toBe(1);
    await press(page, 'Run');
    const { cycles } = await run(KEM.id, KEM);
    await poll(() => windowOn(page)).toEqual([cycles - (to - from), cycles]);
  });
});

describe('a signature', () => {
  test('marks each rejected attempt with its reason, for a message that is typed', async () => {
    const page = await openScheme(SIGNATURE);
    const message = 'Grüße <b>';
    await page.getByLabel('Message').fill(message);
    await press(page, 'Apply');
    const result = await run(SIGNATURE.id, { ...SIGNATURE, input: { message: new TextEncoder().encode(message) } });
    await poll(() => figuresOn(page)).toMatchObject({ ...figuresOf(result), Attempts: result.attempts.length });
    const rejected = result.attempts.filter(({ rejection }) => rejection);
    expect(rejected).not.toEqual([]);
    const listed = await page.locator('.attempts [data-kind=rejected]').allTextContents();
    const read = (text) => /\((.*)\) ([\d,]+) cycles/.exec(text);
    expect(rejected).toMatchObject(
      listed.map(read).map(([, rejection, cycles]) => ({ rejection, cycles: toNumber(cycles) })),
    );
    expect(await page.locator('.blocks text[data-kind=rejected]').count()).toBe(rejected.length);
    await poll(() => page.url()).toContain('input=');
    await page.reload();
    expect(await page.getByLabel('Message').inputValue()).toBe(message);
  });

  test('keeps the last run when a message does not fit the chip', async () => {
    const page = await openScheme(SIGNATURE);
    const before = await figuresOn(page);
    await page.getByLabel('Message').fill('x'.repeat(70_000));
    await press(page, 'Apply');
    expect(await page.getByRole('alert').textContent()).toMatch(/does not fit/);
    await press(page, 'Run');
    await poll(() => cyclesOn(page)).toBe(before['Whole run']);
  });

  test('is followed by keyboard down to one mul, where the explorer has its kernel', async () => {
    const kernel = await Kernel.load(SIGNATURE.id, SIGNATURE);
    kernel.run();
    const { spans } = profile(kernel.program).timeline;
    const page = await openScheme(SIGNATURE);
    await chartOn(page).focus();
    await page.keyboard.press('Enter');
    await poll(async () => (await windowOn(page))[0]).toBeGreaterThan(0);
    await settled(page);
    const { depth } = spans.find(({ name }) => name === 'dilithium_ntt');
    for (let rows = 0; rows <= depth; rows++) await page.keyboard.press('ArrowDown');
    await choose(page, 'ArrowLeft', /^dilithium_ntt:/);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Network' }).waitFor();
    while ((await page.locator('.blocks path[data-kind=instruction]').count()) === 0) {
      await page.keyboard.press('+');
      await settled(page);
    }
    for (let rows = 0; rows < 8; rows++) await page.keyboard.press('ArrowDown');
    await choose(page, 'ArrowRight', /^mul/);
    const [, text, cycle] = /^(.*): .* from cycle ([\d,]+)/.exec(await readout(page));
    await page.keyboard.press('Enter');
    await poll(() => cyclesOn(page)).toBe(toNumber(cycle));
    expect(await page.locator('.commentary dd code').last().textContent()).toBe(text);

    kernel.program.machine.seek(await positionOn(page));
    const { cycles, registers } = kernel.program.machine.state();
    const shown = await page.locator('.registers .bits').allTextContents();
    expect([toNumber(cycle), shown.map((bits) => parseInt(bits, 16))]).toEqual([cycles, registers]);
    await expectAccessible(page);
  });
});

test('a long run has its figures while it is profiled, and can be cancelled', async () => {
  const page = await open('/explore/?cpu=avr');
  await page.evaluate(() => (location.hash = '#/explore/ml-dsa-87/sign/hks24?cpu=avr'));
  await page.locator('.preview').waitFor();
  expect((await figuresOn(page))['Whole run']).toBeGreaterThan(1e8);
  await press(page, 'Cancel');
  await page.getByText('Cancelled.').waitFor();
  await expectAccessible(page);
});

test('a cancelled run leaves the one before, and can be started again', async () => {
  const page = await openScheme(SLOW);
  const before = await figuresOn(page);
  await press(page, 'Next seed');
  await press(page, 'Cancel');
  await page.getByText('Cancelled. The run shown is the one before.').waitFor();
  await press(page, 'Step');
  await poll(() => positionOn(page)).toBe(1);
  await press(page, 'Start again');
  await page.locator('.run-status').waitFor({ state: 'detached' });
  expect(await figuresOn(page)).toEqual(before);
});

test.each(SCREENS)('axe finds nothing at $viewport.width pixels', async (screen) => {
  const page = await openScheme(SIGNATURE, screen);
  await expectAccessible(page);
});

test('the catalog has one row for each scheme, which leads to its operations', async () => {
  const page = await open('/explore/?cpu=cortex-m4');
  await page
    .getByRole('listitem')
    .filter({ hasText: 'ML-KEM-512' })
    .getByRole('link', { name: 'decapsulation', exact: true })
    .click();
  await settled(page);
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toMatch(/^ML-KEM-512: decapsulation/);
});
