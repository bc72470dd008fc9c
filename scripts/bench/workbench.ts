// How long after a key the verdict on the edit is on screen.

import type { CDPSession } from 'playwright-core';
import { launchApp } from '../browser.ts';
import { median } from './measure.ts';

const KERNELS = [
  'dilithium/modmul?cpu=cortex-m3',
  'dilithium/ntt/barrett-ct?cpu=cortex-m3',
  'dilithium/ntt/barrett-ct?cpu=avr',
  'polymul/multiply/nussbaumer?cpu=cortex-m3',
  'keccak/permute/lazy?cpu=cortex-m3',
  'dilithium/ntt/tuned?cpu=avr',
  'keccak/permute/tuned?cpu=cortex-m3',
];
const EDITS = 5;
/** Long enough for the explorer to have caught up, as it has when someone stops to think. */
const PAUSE_MILLISECONDS = 600;

/** Runs in the page. Any change of the text is assembled, linked and run afresh. */
const NOTE_VERDICT = `void (window.verdict = new Promise((resolve) => {
  const panel = document.querySelector('.verdict');
  addEventListener('keydown', ({ timeStamp }) => {
    new MutationObserver(() => {
      if (panel.ariaBusy === 'false') requestAnimationFrame(() => resolve(performance.now() - timeStamp));
    }).observe(panel, { attributeFilter: ['aria-busy'] });
  }, { once: true, capture: true });
}))`;

/** On all threads of the pages, their workers included. Other work on the machine stretches it little. */
export async function processorMs(browser: CDPSession): Promise<number> {
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? 1000 * cpuTime : 0), 0);
}

export async function benchWorkbench(): Promise<object[]> {
  const app = await launchApp();
  const rows = [];
  for (const kernel of KERNELS) {
    const page = await app.newPage();
    await page.goto(`${app.url}#/workbench/${kernel}`);
    await page.locator('.machine').waitFor();
    await page.locator('.cm-content').press('End');
    const browser = await page.context().browser()!.newBrowserCDPSession();
    const [times, efforts]: [number[], number[]] = [[], []];
    for (let edit = 0; edit < EDITS; edit++) {
      await page.locator('.findings[aria-busy=false]').waitFor();
      await page.waitForTimeout(PAUSE_MILLISECONDS);
      await page.evaluate(NOTE_VERDICT);
      const before = await processorMs(browser);
      await page.keyboard.press('x');
      times.push(await page.evaluate<number>('window.verdict'));
      efforts.push((await processorMs(browser)) - before);
    }
    const inputs = /[\d,]+/.exec((await page.locator('.verdict p').first().textContent())!)?.[0];
    rows.push({
      kernel,
      inputs,
      'on screen, ms': Math.round(median(times)),
      'processor, ms': Math.round(median(efforts)),
    });
    await page.close();
  }
  await app.close();
  return rows;
}
