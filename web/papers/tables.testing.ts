// Compares a companion's tables with those of the command.

import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { TableRow } from '../../library/index.ts';
import { COMMAND, timeProcess } from '../../scripts/bench/measure.ts';
import { expectAccessible, open, poll, press, toNumber } from '../page.testing.ts';

export const PATIENCE = { timeout: 300_000 };

const amountIn = (text: string): number | null => (text === 'none' ? null : toNumber(/^[\d,.]*/.exec(text)![0]));

/** The tables that `rows` are from have those figures, and no others. */
export async function expectCells(page: Page, rows: readonly TableRow[]): Promise<void> {
  const cells = await page
    .locator('td.ours')
    .evaluateAll((all) =>
      all.map((cell) => [
        cell.closest('.sheet')!.ariaLabel!,
        cell.previousElementSibling!.firstChild!.textContent!,
        cell.firstChild!.textContent!,
      ]),
    );
  const rounded = ({ measured, table }: TableRow): number | null =>
    measured && Number(measured.toFixed(table === '4' ? 4 : 2));
  const wanted = rows.map((row) => [`Table ${row.table}`, row.published, rounded(row)]);
  const shown = cells
    .filter(([table]) => wanted.some(([name]) => name === table))
    .map(([table, ...texts]) => [table, ...texts.map(amountIn)]);
  expect(shown.sort()).toEqual(wanted.sort());
}

export async function expectWholePaper(paper: string): Promise<void> {
  const { stdout } = timeProcess([process.execPath, COMMAND, 'tables', paper, '--json']);
  const rows = JSON.parse(stdout) as TableRow[];
  const page = await open(`/papers/${paper}`);
  await press(page, 'Measure every table now');
  await page.locator('.coverage p', { hasText: 'Done.' }).waitFor(PATIENCE);
  await poll(() => page.locator('.sheet[aria-busy=true]').count()).toBe(0);
  await expectCells(page, rows);
  const { length } = rows.filter(({ ownWork, unit }) => ownWork && unit === 'cycles');
  expect(await page.locator('.coverage p').textContent()).toContain(`for ${length} of the ${length} `);
  await expectAccessible(page);
}
