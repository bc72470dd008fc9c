import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Exploration, Kernel } from '../../library/index.ts';
import {
  blockStorage,
  expectAccessible,
  machinesOn,
  open,
  poll,
  positionOn,
  press,
  routeOf,
  SCREENS,
  seek,
} from '../page.testing.ts';

const NTT = '/explore/dilithium/ntt/barrett-ct?cpu=cortex-m3';

const pressedTabs = (page) => page.locator('.picture-tabs [aria-pressed=true]').allTextContents();

test('a link shows the same registers, picture and inputs in a new profile', async () => {
  const page = await open(NTT);
  await page.getByLabel('a', { exact: true }).fill('5, -7, 8380416');
  await press(page, 'Growth');
  await page.getByLabel('Show values').selectOption('hex');
  await seek(page, 4321);
  const route = await routeOf(page, /at=4321&/);
  expect(route).toMatch(/^\/explore\/dilithium\/ntt\/[\w-]+\?.*program=\w{8}.*board=stm32f207.*in=pass.*v=1$/);

  const other = await open(route);
  expect(await machinesOn(other)).toEqual(await machinesOn(page));
  expect(await pressedTabs(other)).toEqual(['Growth']);
  expect(await other.getByLabel('Show values').inputValue()).toBe('hex');
  expect(await other.getByLabel('a', { exact: true }).inputValue()).toMatch(/^5, -7, 8380416, 0,/);
  expect(await other.getByRole('alert').count()).toBe(0);
});

test('Back returns to the moment that was left, and steps add nothing to the history', async () => {
  const page = await open('/');
  const length = await page.evaluate('history.length');
  for (let step = 0; step < 5; step++) await page.keyboard.press('ArrowRight');
  await poll(() => positionOn(page)).toBe(5);
  const before = await machinesOn(page);
  expect(await page.evaluate('history.length')).toBe(length);

  await page.getByLabel('Right variant').selectOption('dilithium/modmul/barrett-approx avr');
  await page.getByText('ATmega1284P').waitFor();
  await page.getByRole('link', { name: 'All kernels' }).click();
  await page.goBack();
  await page.getByText('ATmega1284P').waitFor();
  await page.goBack();
  await poll(() => machinesOn(page)).toEqual(before);
});

/** Made by version 1. Never change it: it must go on opening. */
const KEPT_LINK =
  '/?at=9,9&in=modmul.0,modmul.0&program=00000000,00000000&input=%7B%22a%22:777,%22b%22:-55%7D&seed=1' +
  '&board=stm32f207,atmega1284p&race=barrett-floor@cortex-m3,montgomery-ct@avr&tab=Formula&values=signed&v=1';

test('a kept link whose code has changed opens at its region, and says so', async () => {
  const page = await open(KEPT_LINK);
  const expected = await Promise.all(
    [
      ['barrett-floor', 'cortex-m3'],
      ['montgomery-ct', 'avr'],
    ].map(async ([name, cpu]) => {
      const run = new Exploration(await Kernel.load(`dilithium/modmul/${name}`, { cpu }), {
        input: { a: 777, b: -55 },
      });
      const { start } = run.summary.outline.find(({ kind }) => kind === 'modmul');
      const { cycles, registers } = run.glimpseAt(start.position).state;
      return { cycles, registers };
    }),
  );
  expect(await machinesOn(page)).toEqual(expected);
  expect(await page.getByRole('alert').textContent()).toMatch(/code has changed/);
  expect(await pressedTabs(page)).toEqual(['Formula', 'Formula']);
});

test('a damaged link gets a message, and its text stays text', async () => {
  const page = await open('/?at=1x&input=%7B%22a%22:5&tab=Formula&v=1');
  await poll(() => page.getByRole('alert').textContent()).toMatch(/“input” could not be read.*“at”|“at”.*“input”/);
  expect(await pressedTabs(page)).toEqual(['Formula', 'Formula']);

  await page.evaluate((hash) => (location.hash = hash), `${NTT}&input={"<img src=x>":1}`);
  await poll(() => page.getByRole('status').textContent()).toContain('no input "<img src=x>"');
  await page.getByRole('link', { name: 'without what the link holds' }).click();
  await page.locator('.machine').waitFor();

  await page.evaluate(() => (location.hash = `/?search=${'x'.repeat(600_000)}`));
  await poll(() => page.getByRole('alert').textContent()).toMatch(/longer than the limit/);
});

test('the embed code works in another site with storage blocked', async () => {
  const page = await open(NTT, { permissions: ['clipboard-read', 'clipboard-write'] });
  await seek(page, 100);
  await press(page, 'Share');
  await press(page, 'Copy embed code');
  await page.getByText('Copied.').waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(code));
  await new Promise((resolve) => site.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => site.close());

  const host = await page.context().browser().newPage();
  onTestFinished(() => host.close());
  await blockStorage(host);
  await host.goto(`http://localhost:${site.address().port}/`);
  const embed = host.frameLocator('iframe');
  await poll(() => machinesOn(embed)).toEqual(await machinesOn(page));
  await press(embed, 'Step');
  await poll(() => positionOn(embed)).toBe(101);
  await poll(() => embed.getByRole('link', { name: 'Open in' }).getAttribute('href')).toMatch(/^(?!.*mode=).*at=101/);
  await embed.getByLabel('Variant').selectOption({ index: 1 });
  await poll(() => positionOn(embed)).toBe(0);
  expect(await embed.getByRole('banner').count()).toBe(0);
});

test('a talk is in large type, steps by the page keys, and ends with Escape', async () => {
  const page = await open('/');
  const typeSize = async () => (await page.getByLabel('Cycles', { exact: true }).first().boundingBox()).height;
  const usual = await typeSize();
  await page.getByRole('button', { name: 'Share' }).press('Enter');
  await page.getByRole('button', { name: 'Present in large type' }).press('Enter');
  await page.getByText('Page Down steps').waitFor();
  await poll(typeSize).toBeGreaterThan(1.3 * usual);
  for (const key of ['PageDown', 'PageDown', 'PageDown', 'PageUp']) await page.keyboard.press(key);
  await poll(() => positionOn(page)).toBe(2);
  await expectAccessible(page);

  await page.locator('.lifetimes .axis', { hasText: /^20$/ }).last().click();
  await poll(async () => (await machinesOn(page))[1].cycles).toBe(20);
  await page.keyboard.press('Escape');
  await page.getByRole('banner').waitFor();
  expect((await machinesOn(page))[1].cycles).toBe(20);
});

test.each(SCREENS)('the share dialog passes axe, $colorScheme at $viewport.width pixels', async (screen) => {
  const page = await open('/explore/?values=hex&v=9', screen);
  await expectAccessible(page);
  await press(page, 'Share');
  await page.getByRole('dialog').waitFor();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await poll(() => page.evaluate('document.activeElement.textContent')).toBe('Share');
});
