// A lecturer's copy of the site: built without the solutions, and served under a path.

import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp, type ServedApp } from '../scripts/browser.ts';

const PATH = 'teaching/crypto 101/';
const root = mkdtempSync(join(tmpdir(), 'twiddle-site-'));
const site = join(root, PATH);
let app: ServedApp;

beforeAll(async () => {
  const env = { ...process.env, NODE_ENV: 'production', VITE_SOLUTIONS: 'off' };
  execFileSync('npx', ['vite', 'build', '--logLevel', 'error', '--outDir', site], { env });
  app = await launchApp(root);
}, 300_000);

afterAll(async () => {
  await app.close();
  rmSync(root, { recursive: true });
});

function holds(folder: string, text: string): boolean {
  const scripts = readdirSync(join(folder, 'assets')).filter((name) => name.endsWith('.js'));
  return scripts.some((name) => readFileSync(join(folder, 'assets', name), 'utf8').includes(text));
}

test.each(['@ while r2 still holds top', '30;1966080'])('the build option leaves out the solution %s', (piece) => {
  expect([holds('dist/app', piece), holds(site, piece)]).toEqual([true, false]);
});

test('it works offline, and shows a new release as soon as there is one', async () => {
  const page = await app.newPage({ serviceWorkers: 'allow' });
  await page.goto(`${app.url}${PATH}#/course`);
  await page.getByText('it also works without a network').waitFor({ timeout: 50_000 });

  appendFileSync(join(site, 'index.html'), '<p>A new release</p>');
  await page.reload();
  await page.getByText('A new release').waitFor();

  app.disconnect();
  await page.reload();
  await page.getByRole('link', { name: 'Barrett multiplication' }).click();
  await page.locator('.live').first().scrollIntoViewIfNeeded();
  await page.getByText('Returned 6').waitFor();
  const sheet = page.getByRole('region', { name: 'Round the quotient' });
  await sheet.getByRole('button', { name: 'Check' }).click();
  await sheet.getByText('outside its range').first().waitFor();
  expect(await page.getByText('A new release').count()).toBe(0);
  await page.close();
}, 120_000);
