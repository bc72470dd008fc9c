// How quickly the page becomes usable, how much it downloads, and how smoothly it plays.

import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { launchApp, type ServedApp } from '../browser.ts';
import { median, ROUNDS } from './measure.ts';

const ROUTES = ['/', '/?cpu=avr', ...['cortex-m3', 'avr'].map((cpu) => `/explore/dilithium/ntt/barrett-ct?cpu=${cpu}`)];
const PLAY_MILLISECONDS = 2000;

/** Runs in the page. The controls appear together with the first machine. */
const NOTE_WHEN_USABLE = `window.usable = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector('output')) requestAnimationFrame(() => resolve(performance.now()));
  }).observe(document, { childList: true, subtree: true });
})`;

/** Runs in the page: the frames drawn in a second while it plays. */
export const COUNT_FRAMES = `new Promise((resolve) => {
  const start = performance.now();
  let frames = 0;
  requestAnimationFrame(function count() {
    const elapsed = performance.now() - start;
    if (elapsed > ${PLAY_MILLISECONDS}) return resolve((1000 * frames) / elapsed);
    frames++;
    requestAnimationFrame(count);
  });
})`;

async function openCold(
  app: ServedApp,
  route: string,
): Promise<{ page: Page; milliseconds: number; urls: Set<string> }> {
  const page = await app.newPage();
  const urls = new Set<string>();
  page.on('request', (request) => urls.add(request.url()));
  await page.addInitScript(NOTE_WHEN_USABLE);
  await page.goto(`${app.url}#${route}`);
  return { page, urls, milliseconds: await page.evaluate<number>('window.usable') };
}

async function gzippedBytes(urls: Iterable<string>): Promise<number> {
  const sizes = await Promise.all(
    Array.from(urls, async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

export async function benchPage(): Promise<object[]> {
  const app = await launchApp();
  const rows = [];
  for (const route of ROUTES) {
    const loads = [];
    for (let round = 1; round < ROUNDS; round++) {
      const { page, milliseconds } = await openCold(app, route);
      loads.push(milliseconds);
      await page.close();
    }
    const { page, urls, milliseconds } = await openCold(app, route);
    await page.getByRole('button', { name: 'Play' }).click();
    rows.push({
      route,
      'usable, ms': Math.round(median([...loads, milliseconds])),
      'frames a second': Math.round(await page.evaluate<number>(COUNT_FRAMES)),
      'gzipped, kB': Math.round((await gzippedBytes(urls)) / 1000),
    });
    await page.close();
  }
  await app.close();
  return rows;
}
