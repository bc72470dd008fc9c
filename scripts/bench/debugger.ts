// How soon a seek shows with the debugger open, how long its searches take, and what they cost the page.

import type { Page } from 'playwright-core';
import { launchApp } from '../browser.ts';
import { median } from './measure.ts';
import { NOTE_LONGEST_TASK, PATIENCE, watchMemory } from './scheme.ts';

/** Each opens on memory that is never written, so that a search for its writer has the whole run to go through. */
const ROUTES = [
  'dilithium/ntt/barrett-ct?cpu=avr&memory=RAM&cell=8000',
  'ml-dsa-44/sign/hks24?cpu=cortex-m3&memory=sk',
  // Ten attempts.
  'ml-dsa-87/sign/hks24?cpu=avr&seed=11&memory=sk',
];
const SEEKS = 40;

/** Runs in the page: for positions spread over the run, the milliseconds until the page has been laid out for each. */
async function timeSeeks(count: number): Promise<number[]> {
  const timeline = document.querySelector<HTMLInputElement>('.timeline input')!;
  const times = [];
  for (let seek = 1; seek <= count; seek++) {
    const shown = new Promise((resolve) =>
      new MutationObserver(resolve).observe(timeline, { attributes: true, attributeFilter: ['aria-valuetext'] }),
    );
    const start = performance.now();
    timeline.valueAsNumber = Math.floor(((seek * 0.618) % 1) * Number(timeline.max));
    timeline.dispatchEvent(new Event('input', { bubbles: true }));
    await shown;
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  return times;
}

/** What `work` gives, and the seconds of processor time that all threads of the page's process spend meanwhile. */
async function withCpuTime<Result>(page: Page, work: () => Promise<Result>): Promise<[Result, number]> {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const soFar = async (): Promise<number> => {
    const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0), 0);
  };
  const before = await soFar();
  return [await work(), (await soFar()) - before];
}

async function secondsToSearch(page: Page): Promise<string> {
  const [, seconds] = await withCpuTime(page, async () => {
    await page.getByRole('button', { name: 'Where was it written?' }).click();
    await page.getByText('Nothing has written').waitFor(PATIENCE);
  });
  return seconds.toFixed(2);
}

export async function benchDebugger(): Promise<object[]> {
  const rows = [];
  for (const route of ROUTES) {
    const app = await launchApp();
    const page = await app.newPage();
    await page.goto(`${app.url}#/explore/${route}&debug=memory&secrets=off`);
    const peakBytes = await watchMemory(page);
    await page.getByRole('grid').waitFor(PATIENCE);
    await page.evaluate(NOTE_LONGEST_TASK);
    const [seeks, seconds] = await withCpuTime(page, () => page.evaluate(timeSeeks, SEEKS));
    const searches = [];
    for (const key of ['End', 'ArrowLeft']) {
      await page.getByLabel('Timeline').press(key);
      await page.waitForTimeout(500);
      searches.push(await secondsToSearch(page));
    }
    rows.push({
      route,
      instructions: Number(await page.getByLabel('Timeline').getAttribute('max')),
      'median seek, ms': Math.round(median(seeks)),
      'slowest seek, ms': Math.round(Math.max(...seeks)),
      'CPU for a seek, ms': Math.round((1000 * seconds) / SEEKS),
      'first search, CPU s': searches[0],
      'second, CPU s': searches[1],
      'longest task, ms': Math.round(await page.evaluate<number>('window.longest')),
      'peak memory, MB': Math.round(peakBytes() / 1e6),
    });
    await app.close();
  }
  return rows;
}
