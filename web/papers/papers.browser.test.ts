import { readFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { findEntry, run } from '../../library/index.ts';
import { subjectFor } from '../hardware/subjects.ts';
import { expectAccessible, machinesOn, open, poll, press, routeOf, SCREENS, toNumber } from '../page.testing.ts';
import { COMPANIONS } from './papers.ts';

const PATIENCE = { timeout: 300_000 };

const tableOn = (page, name) => page.getByRole('group', { name, exact: true });

async function finished(page, name) {
  await tableOn(page, name).scrollIntoViewIfNeeded();
  await tableOn(page, name).and(page.locator('[aria-busy=false]')).waitFor(PATIENCE);
  return tableOn(page, name);
}

/** It starts, at the moment and with the picture that its text asks for. */
async function expectRunning(live) {
  const link = await live.locator('.live-links a').first().getAttribute('href');
  const wanted = new URLSearchParams(link.split('?')[1]);
  await live.scrollIntoViewIfNeeded();
  await live.locator('.transport, .problem').first().waitFor(PATIENCE);
  expect(await live.locator('.problem').allTextContents(), link).toEqual([]);
  if (wanted.has('in') || wanted.has('at')) expect(await live.getByLabel('Timeline').inputValue(), link).not.toBe('0');
  if (wanted.has('tab')) {
    expect(await live.locator('.picture-tabs [aria-pressed=true]').first().textContent(), link).toBe(wanted.get('tab'));
  }
}

async function expectLinksToLead(page) {
  const links = new Set(await page.locator('main a').evaluateAll((all) => all.map((a) => a.getAttribute('href'))));
  const artifacts = Object.values(COMPANIONS).map(({ artifact }) => artifact);
  const strangers = [...links].filter((link) => {
    const [, id] = /^#\/(?:explore|workbench)\/([^?]+)/.exec(link) ?? [];
    if (link.includes('cpu=fpga')) return !subjectFor(id);
    if (id) return !findEntry(id, /cpu=([\w-]+)/.exec(link)?.[1] ?? 'cortex-m3');
    return !artifacts.includes(link) && link !== '#/workbench/' && !COMPANIONS[/^#\/papers\/(\w+)/.exec(link)?.[1]];
  });
  expect(strangers).toEqual([]);
}

const VERDICTS = {
  hks24: [
    'wrong',
    'right',
    'wrong',
    'right',
    'wrong',
    'wrong',
    'right',
    'right',
    'faulty',
    'faulty',
    'refused',
    'wrong',
    'right',
  ],
  hks23: ['refused', 'refused', 'wrong', 'right', 'wrong'],
  haz24: ['wrong', 'wrong', 'right', 'right', 'faulty', 'faulty'],
  bng21: [],
};

test.for(Object.keys(VERDICTS))('every explorer, number and correction of %s runs', PATIENCE, async (paper) => {
  const page = await open(`/papers/${paper}`);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // Other tests fill the tables. Out of the way, they cost nothing here.
  const hiding = await page.addStyleTag({ content: '.sheet[aria-busy] { display: none }' });
  for (const part of await page.locator('.live, .prose [aria-busy]:not(.live *, .sheet)').elementHandles()) {
    const index = await part.evaluate((element) => [...document.querySelectorAll('.live')].indexOf(element));
    if (index >= 0) await expectRunning(page.locator('.live').nth(index));
    else {
      await part.evaluate((element) => element.scrollIntoView());
      await page.waitForFunction((element) => element.ariaBusy === 'false', part, PATIENCE);
    }
  }
  await hiding.evaluate((style) => style.remove());
  const verdicts = await page.locator('[data-verdict]').evaluateAll((all) => all.map(({ dataset }) => dataset.verdict));
  expect(verdicts).toEqual(VERDICTS[paper]);
  expect([errors, await page.locator('.problem').allTextContents()]).toEqual([[], []]);
  await expectLinksToLead(page);
});

test('a link to a section keeps it in view while the explorers around it start', PATIENCE, async () => {
  const page = await open('/papers/hks24?section=3.1-modular-multiplications', SCREENS[0]);
  await poll(() => page.locator('.transport').count()).toBeGreaterThan(1);
  expect(Math.abs((await page.locator('h3:focus').boundingBox()).y)).toBeLessThan(120);
  await expectAccessible(page);
});

test('a cell opens its run under the same conditions, and Back returns to its table', async () => {
  const page = await open('/papers/hks24?section=5.2.1-dilithium-s-ntt');
  const cell = (await finished(page, 'Table 9')).getByRole('link').nth(1);
  const cycles = toNumber(await cell.textContent());
  expect(cycles).not.toBe((await run('dilithium/ntt/barrett-ct', { cpu: 'cortex-m3' })).cycles);
  await cell.click();
  await routeOf(page, /explore\/dilithium\/ntt\/barrett-ct/);
  await press(page, 'Run');
  await poll(async () => (await machinesOn(page))[0].cycles).toBe(cycles);
  // Leaving has stopped all workers but the explorer's.
  await poll(() => page.workers().length).toBe(1);
  await page.goBack();
  await poll(() => page.locator('h3:focus').allTextContents()).toEqual([expect.stringMatching(/^5\.[12]/)]);
});

test('Share says that the link of a companion leads to a section, and not to a moment', async () => {
  const page = await open('/papers/haz24');
  await page.locator('.live').first().waitFor();
  await press(page, 'Share');
  await poll(() => page.getByRole('dialog').innerText()).toMatch(/^[^.]*The link leads to this section\./);
});

test('a table is saved as CSV and as LaTeX', async () => {
  const page = await open('/papers/hks23?section=4.1.2-multiplication-on-the-avr');
  await finished(page, 'Table 6');
  const saved = async (format) => {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, `Save Table 6 as ${format}`)]);
    return readFileSync(await file.path(), 'utf8');
  };
  expect(csvParse(await saved('CSV'))[2]).toMatchObject({
    operation: 'muls32xQ_lo32',
    published: '23',
    measured: '23',
  });
  expect(await saved('LaTeX')).toContain(String.raw`muls32xQ\_lo32, this paper & 23 & 23 & 0.0\% \\`);
});

test('the calculators follow what is typed, and say what is wrong with it', async () => {
  const page = await open('/papers/hks24?section=3.2.1-ntts-that-multiply');
  const moduli = tableOn(page, 'Table 4 as a calculator');
  const columnOf = (number) => moduli.locator(`tbody td:nth-of-type(${number})`).allTextContents();
  expect(await columnOf(2)).toEqual(['306,783,378', '143,165,576', '93,368,854', '69,273,666']);
  await moduli.getByLabel('Bits in a word').fill('16');
  expect(await moduli.getByRole('alert').textContent()).toContain('must be below 32,768');
  await moduli.getByLabel('Modulus q').fill('3,329');
  await moduli.getByLabel('Layers').fill('7');
  expect(await columnOf(4)).toEqual(['yes', 'no', 'no', 'no']);
  await moduli.getByLabel('Layers').fill('many');
  expect(await moduli.getByRole('alert').textContent()).toBe('Layers must be a whole number from 1 to 16.');
});

test('both sides of the identity agree, and keys move only the explorer that has the focus', async () => {
  const page = await open('/papers/hks23?section=2.4-modular-multiplications');
  const lives = page.locator('.live').filter({ hasText: 'blackboard/modmul' });
  for (const live of await lives.all()) await expectRunning(live);
  const own = (index) => lives.nth(index).getByLabel('Timeline').inputValue().then(Number);
  const before = [await own(0), await own(1)];
  await lives.nth(1).focus();
  await page.keyboard.press('ArrowRight');
  await poll(async () => [await own(0), await own(1)]).toEqual([before[0], before[1] + 1]);

  const identity = tableOn(page, 'The identity');
  await identity.getByLabel('a', { exact: true }).fill('-987654321');
  await poll(() => identity.getByRole('link').nth(1).textContent()).toMatch(/\d/);
  const [barrett, montgomery] = (await identity.getByRole('link').allTextContents()).map(toNumber);
  expect(barrett).toBe(montgomery);
  expect((BigInt(barrett) + 987654321n * 3765607n) % 8380417n).toBe(0n);
});
