// How soon a companion can be read and its slowest table is whole, and how long `tables` takes.

import { launchApp } from '../browser.ts';
import { COMMAND, timeProcess } from './measure.ts';
import { NOTE_LONGEST_TASK, PATIENCE } from './scheme.ts';
import { processorMs } from './workbench.ts';

const SLOWEST_TABLES = { hks24: 'Table 28', hks23: 'Table 10', haz24: 'Table 6' };

const seconds = (milliseconds: number): string => (milliseconds / 1000).toFixed(2);

export async function benchPapers(): Promise<object[]> {
  const rows = [];
  for (const [paper, name] of Object.entries(SLOWEST_TABLES)) {
    const app = await launchApp();
    const page = await app.newPage();
    const browser = await page.context().browser()!.newBrowserCDPSession();
    const clocks = async (): Promise<[number, number]> => [performance.now(), await processorMs(browser)];
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    const start = await clocks();
    await page.goto(`${app.url}#/papers/${paper}`);
    await page.locator('.contents').waitFor();
    const readable = await clocks();
    const { metrics } = await session.send('Performance.getMetrics');
    const table = page.getByRole('group', { name, exact: true });
    await page.evaluate(NOTE_LONGEST_TASK);
    await table.scrollIntoViewIfNeeded();
    await page.waitForFunction((element) => element.ariaBusy === 'false', await table.elementHandle(), {
      polling: 100,
      ...PATIENCE,
    });
    const whole = await clocks();
    rows.push({
      paper,
      'readable, s': seconds(readable[0] - start[0]),
      'main thread, s': metrics.find((metric) => metric.name === 'ThreadTime')!.value.toFixed(2),
      'all threads, s': seconds(readable[1] - start[1]),
      table: name,
      'whole, s': seconds(whole[0] - readable[0]),
      'its CPU in all threads, s': seconds(whole[1] - readable[1]),
      'longest task, ms': Math.round(await page.evaluate<number>('window.longest')),
    });
    await app.close();
  }
  return rows;
}

export function benchTables(): object[] {
  const { status, wallMs, cpuMs } = timeProcess([process.execPath, COMMAND, 'tables']);
  if (status !== 0) throw new Error('tables has failed.');
  return [{ 'wall, s': seconds(wallMs), 'CPU, s': seconds(cpuMs) }];
}
