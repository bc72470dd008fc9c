// How long a signature takes to open in the page, how long the page is ever held up, and how much memory it takes.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { launchApp } from '../browser.ts';

const ROUTES = ['ml-dsa-87/sign/hks24?cpu=avr', 'ml-dsa-87/sign/montgomery-c?cpu=avr&seed=34'];
export const PATIENCE = { timeout: 300_000 };
const CLICKS = 11;

/** Runs in the page. The browser reports only tasks of 50 ms or more. */
export const NOTE_LONGEST_TASK = `window.longest = 0;
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) window.longest = Math.max(window.longest, duration);
}).observe({ type: 'longtask' })`;

/** What the page's process, with its worker, holds beyond Chromium's own mapped files. This needs Linux. */
export async function watchMemory(page: Page): Promise<() => number> {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const bytesOf = ({ id }: { id: number }): number =>
    1024 * Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]);
  let peak = 0;
  const renderers = processInfo.filter(({ type }) => type === 'renderer');
  const timer = setInterval(() => (peak = Math.max(peak, ...renderers.map(bytesOf))), 50);
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** Zooms from the whole run to its instructions, in a few places. */
async function dive(page: Page): Promise<void> {
  for (const x of [300, 900]) {
    await page.getByRole('button', { name: 'Whole run' }).click();
    for (let click = 0; click < CLICKS; click++) {
      await page.getByLabel('Flame chart').click({ position: { x, y: 56 } });
      await page.locator('.flame[aria-busy=false]').waitFor(PATIENCE);
    }
  }
}

export async function benchScheme(): Promise<object[]> {
  const rows = [];
  for (const route of ROUTES) {
    const app = await launchApp();
    const page = await app.newPage();
    await page.addInitScript(NOTE_LONGEST_TASK);
    await page.goto(`${app.url}#/explore/${route}`);
    const peakBytes = await watchMemory(page);
    const secondsTo = async (selector: string): Promise<string> => {
      await page.locator(selector).waitFor(PATIENCE);
      return ((await page.evaluate(() => performance.now())) / 1000).toFixed(1);
    };
    const [figures, chart] = [await secondsTo('.scheme-figures'), await secondsTo('.flame[aria-busy=false]')];
    await dive(page);
    const instructions = Number(await page.getByLabel('Timeline').getAttribute('max'));
    // While a second run is under way, the first is kept.
    await page.getByRole('button', { name: 'Next seed' }).click();
    await page.locator('.run-status').waitFor(PATIENCE);
    await page.locator('.run-status').waitFor({ state: 'detached', ...PATIENCE });
    await dive(page);
    rows.push({
      route,
      instructions,
      'figures, s': figures,
      'chart, s': chart,
      'longest task, ms': Math.round(await page.evaluate<number>('window.longest')),
      'peak memory, MB': Math.round(peakBytes() / 1e6),
    });
    await app.close();
  }
  return rows;
}
