// How long a step takes to show, and how smoothly a run plays, with each picture on screen.

import type { Page } from 'playwright-core';
import { launchApp } from '../browser.ts';
import { median } from './measure.ts';
import { COUNT_FRAMES } from './page.ts';

/** Between them, these offer every picture. */
const ROUTES = [
  '/?cpu=avr',
  '/explore/dilithium/ntt/barrett-ct?cpu=cortex-m3',
  '/explore/nussbaumer/hom-i?cpu=cortex-m3',
  '/explore/blackboard/nussbaumer?cpu=cortex-m3',
  '/explore/keccak/permute/lazy?cpu=cortex-m3',
];

/** Runs in the page: for each of 21 steps, the time from the key until the new state is laid out. */
const TIME_STEPS = `(async () => {
  const times = [];
  for (let step = 0; step < 21; step++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const start = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document.querySelector('[type=range]'), { attributeFilter: ['aria-valuetext'] });
      dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }));
    });
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
})()`;

async function measure(page: Page, picture: string): Promise<object> {
  const timeline = page.getByLabel('Timeline');
  await page.getByRole('button', { name: picture, exact: true }).first().click();
  await timeline.fill(String(Math.round(0.4 * Number(await timeline.getAttribute('max')))));
  await page.waitForLoadState('networkidle');
  const steps = await page.evaluate<number[]>(TIME_STEPS);
  await page.keyboard.press('Space');
  const frames = await page.evaluate<number>(COUNT_FRAMES);
  await page.getByRole('button', { name: 'Reset' }).click();
  return { picture, 'step, ms': Number(median(steps).toFixed(1)), 'frames a second': Math.round(frames) };
}

export async function benchPictures(): Promise<object[]> {
  const app = await launchApp();
  const rows = new Map<string, object>();
  for (const route of ROUTES) {
    const page = await app.newPage();
    await page.goto(`${app.url}#${route}`);
    const tabs = page.locator('.picture-tabs button');
    await tabs.first().waitFor();
    for (const picture of await tabs.allTextContents()) {
      if (!rows.has(picture)) rows.set(picture, await measure(page, picture));
    }
    await page.close();
  }
  await app.close();
  return [...rows.values()];
}
