import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { CATALOG, EXERCISES, readAnswerSheet, solutionOf } from '../../library/index.ts';
import { readOutlines } from '../../scripts/plugins/lessons.ts';
import { subjectFor } from '../hardware/subjects.ts';
import { blockStorage, expectAccessible, machinesOn, open, poll, press, SCREENS } from '../page.testing.ts';

const LESSONS = readOutlines();

const sheetOf = (page: Page, id: string) => page.getByRole('region', { name: EXERCISES.get(id)!.title });

async function predictAll(page: Page): Promise<void> {
  for (const prediction of await page.getByRole('group', { name: 'Prediction' }).all()) {
    await prediction.getByRole('button').first().click();
    await prediction.locator('[data-answer]').waitFor();
  }
}

async function hand(sheet: Locator, text: string): Promise<Locator> {
  await sheet.getByRole('textbox').fill(text);
  await sheet.getByRole('button', { name: 'Check' }).click();
  await sheet.locator('.grade p').waitFor();
  return sheet.locator('.grade');
}

const asksBeforeLeaving = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('every exercise is in the lesson of its folder, and every lesson asks for a prediction', () => {
  expect(LESSONS.flatMap(({ exercises }) => exercises.toSorted())).toEqual([...EXERCISES.keys()]);
  for (const { id, predictions } of LESSONS) {
    expect(predictions.length, id).toBeGreaterThan(0);
    expect(predictions).toEqual([...new Set(predictions)]);
  }
});

test('a student finishes a lesson, reloads, and carries the answers to another browser', async () => {
  const lesson = LESSONS.find(({ id }) => id === 'registers-and-cycles')!;
  const page = await open(`/course/${lesson.id}`);
  expect(await page.getByText('Each of the four bytes').count()).toBe(0);
  await predictAll(page);
  await page.getByText('Each of the four bytes').waitFor();
  for (const id of lesson.exercises) {
    expect(await (await hand(sheetOf(page, id), solutionOf(id))).textContent()).toContain('It is right on');
  }
  await page.getByText('You have finished this lesson.').waitFor();

  await page.reload();
  await page.getByText('You have finished this lesson.').waitFor();
  expect(await sheetOf(page, 'avr-carry').getByRole('textbox').textContent()).toContain('adc');
  expect(await page.title()).toBe('Registers, instructions and cycles · Twiddle Lab');
  await page.getByRole('link', { name: 'All lessons' }).click();
  await page.getByRole('link', { name: 'Go on with lesson 1' }).waitFor();
  await page.getByLabel('Your name').fill('Zoë Ng');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export answers')]);
  const buffer = readFileSync(await download.path());
  expect(readAnswerSheet(buffer.toString(), '').answers['avr-carry']!.text).toBe(solutionOf('avr-carry'));

  const other = await open('/course', SCREENS[1]);
  const choose = (contents: Buffer) =>
    other.locator('[type=file]').setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer: contents });
  await choose(buffer.subarray(0, 50));
  await other.getByText('a.json is not a whole file of answers').waitFor();
  await other.getByLabel('Your name').fill('Someone else');
  await choose(buffer);
  await other.getByText('Finished').waitFor();
  expect(await other.getByLabel('Your name').inputValue()).toBe('Someone else');
  await expectAccessible(other);
  await press(other, 'Use the file’s');
  await poll(() => other.getByLabel('Your name').inputValue()).toBe('Zoë Ng');
});

test('hints come one at a time, and a failure opens in the debugger on its input', async () => {
  const page = await open('/course/the-multiplier-that-leaks');
  const sheet = sheetOf(page, 'conditional-subtract');
  await sheet.getByRole('button', { name: /^Hint/ }).click();
  await poll(() => sheet.locator('.hint').count()).toBe(1);
  expect(await sheet.getByText('Our solution').count()).toBe(0);

  const grade = await hand(sheet, 'sub r0, r0, r1\nbx lr');
  expect(await grade.textContent()).toContain('a = 8380416, r is -1');
  const [debug] = await Promise.all([page.context().waitForEvent('page'), grade.getByRole('link').click()]);
  await poll(async () => (await machinesOn(debug))[0]?.registers.slice(0, 2)).toEqual([8380416, 8380417]);
  await expectAccessible(page);
});

test('with storage blocked, grading and the glossary work, and the student is warned', async () => {
  const page = await open('/course/products-and-hashing');
  await blockStorage(page);
  await page.reload();
  const sheet = sheetOf(page, 'count-products');
  await sheet.getByLabel('Products of polynomials').fill('30');
  await sheet.getByLabel('Multiplications of coefficients').fill('1,966,080');
  await page.keyboard.press('Enter');
  await sheet.getByText('Solved').waitFor();
  await page.getByText('This browser is not storing your answers.').waitFor();

  await press(page, 'hash function');
  const definition = page.locator(':popover-open');
  expect(await definition.textContent()).toContain('nobody can run backwards');
  await definition.getByRole('link', { name: 'Glossary' }).click();
  await poll(() => page.locator('h3:focus').allTextContents()).toEqual(['Hash function']);
  await expectAccessible(page);
  expect(await asksBeforeLeaving(page)).toBe(true);
});

test('on a phone, a newcomer finds the course, and mends an answer without losing it', async () => {
  const page = await open('/', { ...SCREENS[1], hasTouch: true });
  expect((await page.getByRole('banner').boundingBox())!.height).toBeLessThan(100);
  await page.getByRole('link', { name: 'Course' }).tap();
  await page.getByRole('link', { name: 'Start with lesson 1' }).tap();
  await page.getByRole('link', { name: /^Next/ }).tap();
  const sheet = sheetOf(page, 'avr-carry');
  const editor = sheet.getByRole('textbox');
  const grade = await hand(sheet, 'bx lr ; a comment that is far too long for one line of a phone');
  expect(await grade.locator('code').allTextContents()).toEqual(['ret']);
  expect(await sheet.locator('.cm-scroller').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

  await editor.fill('half typed');
  await poll(() => grade.textContent()).toMatch(/^Before your latest change.*returns with ret/);
  await sheet.getByRole('button', { name: 'Start again' }).tap();
  await poll(() => editor.textContent()).toContain('the high bytes');
  await sheet.getByRole('button', { name: 'Bring my answer back' }).tap();
  await poll(() => editor.textContent()).toBe('half typed');
  await poll(() => asksBeforeLeaving(page)).toBe(false);

  // As on a slow device, where storing has not finished.
  await page.evaluate('IDBObjectStore.prototype.get = () => ({})');
  await editor.fill('not stored yet');
  await poll(() => asksBeforeLeaving(page)).toBe(true);
});

test('a lesson that fails to arrive leaves a way on, not a blank page', async () => {
  const page = await open('/course');
  await page.route('**/01-*.js', (request) => request.abort());
  await page.getByRole('link', { name: 'Start with lesson 1' }).click();
  await page.getByText('This page could not be shown.').waitFor();
  await page.unrouteAll();
  await press(page, 'Reload');
  await page.locator('.lesson-ending').waitFor();
});

/** Terms that the glossary lacks are shown as problems. */
function leadsSomewhere(link: string): boolean {
  const [path, query] = link.split('?');
  const cpu = new URLSearchParams(query).get('cpu');
  const lessons = ['', 'glossary', ...LESSONS.map(({ id }) => id)].map((id) => `#/course/${id}`);
  const isEntry = CATALOG.some((entry) => entry.cpu === cpu && `#/explore/${entry.id}/`.startsWith(`${path}/`));
  return (
    lessons.includes(path!) || isEntry || (cpu === 'fpga' && subjectFor(path!.slice('#/explore/'.length)) !== undefined)
  );
}

test.each(LESSONS)('$id has no error, dead link or axe finding', async ({ id, title }) => {
  const page = await open('/course', SCREENS[LESSONS.findIndex((lesson) => lesson.id === id) % 2]);
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.getByRole('link', { name: title }).click();
  await page.locator('.lesson-ending').waitFor();
  await predictAll(page);
  for (const part of await page.locator('.live, .measured').all()) {
    await part.evaluate((element) => element.scrollIntoView());
    const isReady = () => part.evaluate((element) => element.matches('[aria-busy=false], :has(.transport)'));
    await expect.poll(isReady, { interval: 50, timeout: 40_000 }).toBe(true);
    expect(await part.locator('.problem, .notice').allTextContents()).toEqual([]);
  }
  const links = await page.locator('.prose a').evaluateAll((all) => all.map((link) => link.getAttribute('href')!));
  expect(links.filter((link) => !leadsSomewhere(link))).toEqual([]);
  expect(await page.locator('.problem, .katex-error').allTextContents()).toEqual([]);
  await expectAccessible(page);
  expect(errors).toEqual([]);
});
