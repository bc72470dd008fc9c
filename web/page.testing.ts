// What the browser tests share. Importing this serves the built app and opens Chromium for the importing file.

import axe from 'axe-core';
import type { BrowserContextOptions, FrameLocator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchApp, type ServedApp } from '../scripts/browser.ts';

let app: ServedApp;
beforeAll(async () => {
  app = await launchApp();
});
afterAll(() => app.close());

export const poll = <Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> =>
  expect.poll(read, { interval: 20, timeout: 10_000 });

export interface OpenOptions extends BrowserContextOptions {
  /** Replaces the first `from` in a bundled source, named without its folder and extension, as the page loads it. */
  readonly edit?: { readonly file: string; readonly from: string; readonly to: string };
  readonly onRequest?: (url: string) => void;
}

/** Opens a route, and fails the test if the page throws or asks another origin for anything. */
export async function open(route: string, { edit, onRequest, ...options }: OpenOptions = {}): Promise<Page> {
  const page = await app.newPage(options);
  const mishaps: string[] = [];
  let isEdited = false;
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('request', (request) => {
    const url = request.url().replace(/^blob:/, '');
    if (url.startsWith(app.url)) onRequest?.(url);
    else mishaps.push(url);
  });
  onTestFinished(async () => {
    await page.close();
    expect([mishaps, isEdited]).toEqual([[], edit !== undefined]);
  });
  if (edit) {
    await page.context().route(`**/${edit.file}-*.js`, async (request) => {
      const text = await (await request.fetch()).text();
      isEdited ||= text.includes(edit.from);
      await request.fulfill({ contentType: 'text/javascript', body: text.replace(edit.from, () => edit.to) });
    });
  }
  await page.goto(`${app.url}#${route}`);
  await page.locator('.machine, .hardware, .topic, h1 + a, .problem, .invitation, .syllabus, .prose').first().waitFor();
  return page;
}

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

export const positionOn = async (page: Page): Promise<number> => Number(await page.getByLabel('Timeline').inputValue());

/** Drags the timeline, and waits until the page shows that position. */
export async function seek(page: Page, position: number): Promise<void> {
  await page.getByLabel('Timeline').fill(String(position));
  await poll(() => page.getByLabel('Timeline').getAttribute('aria-valuetext')).toContain(`instruction ${position} of`);
}

/** What each machine on the page shows. A row lists its registers from the highest. */
export const machinesOn = (page: Page | FrameLocator): Promise<{ cycles: number; registers: number[] }[]> =>
  page.locator('.machine').evaluateAll((machines) =>
    machines.map((machine) => ({
      cycles: Number(machine.querySelector('output')!.textContent),
      registers: Array.from(machine.querySelectorAll('.bits')).flatMap((row) =>
        Array.from(row.children, (bits) => parseInt(bits.textContent, 16)).reverse(),
      ),
    })),
  );

/** The route that the address bar holds, once it matches `pattern`. */
export async function routeOf(page: Page, pattern: RegExp): Promise<string> {
  await poll(() => page.url()).toMatch(pattern);
  return new URL(page.url()).hash.slice(1);
}

/** Reads a number as the page writes it. */
export const toNumber = (text: string | null): number => Number(text!.replaceAll(',', '').replace('−', '-'));

export const SCREENS: readonly OpenOptions[] = [
  { colorScheme: 'light', viewport: { width: 1440, height: 900 } },
  { colorScheme: 'dark', viewport: { width: 390, height: 900 }, reducedMotion: 'reduce' },
];

/** axe finds nothing within `selector`, and nothing sticks out of the screen. */
export async function expectAccessible(page: Page, selector = 'html'): Promise<void> {
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  // Describing all that passes, and copying it out of the page, would take longer than the checks.
  const violations = await page.evaluate<axe.Result[]>(
    `axe.run('${selector}', { resultTypes: ['violations'] }).then(({ violations }) => violations)`,
  );
  expect(violations.map(({ id, nodes }) => [id, nodes[0]?.html, nodes[0]?.failureSummary])).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()!.width);
}

/** As a browser does in an iframe when third-party storage is off. It holds from the next load. */
export async function blockStorage(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    IDBFactory.prototype.open = refuse;
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get: refuse });
  });
}
