// The main flows, in a second engine. Playwright drives only its own build of Firefox, so these use Puppeteer.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { browserPath, serveApp } from '../scripts/browser.ts';

/** Cookie behaviour 1 refuses all storage to another site's iframe. */
const PREFERENCES = { 'network.cookie.cookieBehavior': 1 };

let app;
let browser;
beforeAll(async () => {
  app = await serveApp();
  const executablePath = browserPath('FIREFOX', 'firefox-esr');
  const defaultViewport = { width: 1440, height: 900 };
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport,
    extraPrefsFirefox: PREFERENCES,
  });
});
afterAll(async () => {
  await browser.close();
  app.server.close();
});

const poll = (read) => expect.poll(read, { interval: 50, timeout: 30_000 });
const textOf = (page, selector) =>
  page.evaluate((all) => Array.from(document.querySelectorAll(all), (each) => each.textContent).join(' '), selector);
const expectVerdict = (page, pattern) => poll(() => textOf(page, '.verdict[aria-busy=false]')).toMatch(pattern);
const expectPosition = (page, position) => poll(() => textOf(page, '.timeline')).toMatch(RegExp(`^${position} /`));

/** In a profile of its own. */
async function open(url) {
  const profile = await browser.createBrowserContext();
  const page = await profile.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await profile.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

test('a kernel is broken and mended, survives a reload, and goes by link to a new profile', async () => {
  const page = await open(`${app.url}#/workbench/dilithium/modmul?cpu=cortex-m3`);
  await expectVerdict(page, /^Correct/);
  await page.focus('.cm-content');
  await page.keyboard.type('nopp');
  await expectVerdict(page, /`nopp` is not/);
  await page.keyboard.press('Backspace');
  await expectVerdict(page, /^Correct/);
  await poll(() => textOf(page, '.work-actions')).toContain('Saved in this browser');
  await page.reload();
  await poll(() => textOf(page, '.cm-line')).toMatch(/^nop@/);

  await expectPosition(page, 0);
  for (let step = 0; step < 7; step++) await page.keyboard.press('ArrowRight');
  await poll(() => page.evaluate('location.hash')).toMatch(/at=7&/);
  const other = await open(await page.evaluate('location.href'));
  await expectPosition(other, 7);
  expect(await textOf(other, '.bits')).toBe(await textOf(page, '.bits'));
  expect(await textOf(other, '.cm-line')).toMatch(/^nop@/);
});

test('a chosen file is called through the form', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'workbench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'first.S'), '.global first\r\nfirst:\r\n\tldrb r0, [r0]\r\n\tbx lr\r\n');
  const page = await open(`${app.url}#/workbench/?cpu=cortex-m0plus`);
  await (await page.waitForSelector('input[type=file]')).uploadFile(join(folder, 'first.S'));
  await expectVerdict(page, /did not return/);
  await page.click('.call-options button');
  await page.select('[aria-label="Kind of argument 1"]', 'i16s:');
  await expectVerdict(page, /The result is 1 /);
  await page.waitForSelector('.accesses');
});

test('a talk steps inside another site, which may store nothing', async () => {
  const html = `<iframe width="1300" height="800" src="${app.url}#/?mode=present&at=3,3"></iframe>`;
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await new Promise((resolve) => site.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => site.close());
  const host = await open(`http://localhost:${site.address().port}/`);
  await poll(() => host.frames().length).toBe(2);
  const [, embed] = host.frames();
  await expectPosition(embed, 3);
  await expect(embed.evaluate('localStorage.length')).rejects.toThrow(/insecure/);
  await embed.click('h1');
  await host.keyboard.press('PageDown');
  await expectPosition(embed, 4);
});

test('the debugger stops at a watchpoint, and goes back to what wrote a register', async () => {
  const page = await open(`${app.url}#/explore/dilithium/ntt/barrett-ct?cpu=cortex-m3&debug=memory&watch=write:a:20:4`);
  await page.waitForSelector('.memory .secret[data-watched]');
  await page.keyboard.press('c');
  await poll(() => textOf(page, '.debug-status')).toBe('The next instruction writes a[5].');
  await poll(() => textOf(page, '.source [aria-current] code')).toMatch(/^str/);
  await page.click('[title$="Where was r4 written?"]');
  await poll(() => textOf(page, '.debug-status')).toBe('The next instruction writes r4.');
});
