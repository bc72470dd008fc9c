// Every cell of the companions' tables, against the command's.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { tables } from '../../library/index.ts';
import { expectAccessible, open, poll, press, SCREENS, toNumber } from '../page.testing.ts';
import { AREA, WHOLE_OPERATIONS } from './shared/hardware.ts';

const PATIENCE = { timeout: 300_000 };

const amountIn = (text) => (text === 'none' ? null : toNumber(/^[\d,.]*/.exec(text)[0]));

/** The page's tables have the figures of `rows`, and no others. */
async function expectCells(page, rows) {
  await poll(() => page.locator('.sheet[id][aria-busy=true]').count()).toBe(0);
  const cells = await page
    .locator('td.ours')
    .evaluateAll((all) =>
      all.map((cell) => [
        cell.closest('.sheet').ariaLabel,
        cell.previousElementSibling.firstChild.textContent,
        cell.firstChild.textContent,
      ]),
    );
  const rounded = ({ measured, table }) => measured && Number(measured.toFixed(table === '4' ? 4 : 2));
  expect(cells.map(([table, ...texts]) => [table, ...texts.map(amountIn)]).sort()).toEqual(
    rows.map((row) => [`Table ${row.table}`, row.published, rounded(row)]).sort(),
  );
}

test('the pages of the software papers show every figure of the tables command', PATIENCE, async () => {
  // One command and one page serve all three, so that the runs which the papers share are made once by each.
  const command = promisify(execFile)(process.execPath, ['bin/twiddle-lab.js', 'tables', '--json'], { maxBuffer: 1e8 });
  const page = await open('/papers/', SCREENS[1]);
  for (const paper of ['hks24', 'hks23', 'haz24']) {
    await page.evaluate((hash) => (location.hash = hash), `/papers/${paper}`);
    await page.getByText(`We call it ${paper}.`).waitFor();
    await press(page, 'Measure every table now');
    await page.locator('.coverage p', { hasText: 'Done.' }).waitFor(PATIENCE);
    const rows = JSON.parse((await command).stdout).filter((row) => row.paper === paper);
    await expectCells(page, rows);
    const { length } = rows.filter(({ ownWork, unit }) => ownWork && unit === 'cycles');
    expect(await page.locator('.coverage p').textContent()).toContain(`for ${length} of the ${length} `);
    await expectAccessible(page);
  }
});

test("bng21's tables are those of the library, and it is accessible", PATIENCE, async () => {
  const page = await open('/papers/bng21?section=vi-results', SCREENS[1]);
  for (const sheet of await page.locator('.sheet[id]').all()) {
    await sheet.scrollIntoViewIfNeeded();
    await sheet.and(page.locator('[aria-busy=false]')).waitFor(PATIENCE);
  }
  const filter = (figure) => AREA.only(figure) || (figure.table === 'V' && WHOLE_OPERATIONS.only(figure));
  await expectCells(page, await tables({ paper: 'bng21', filter }));
  await expectAccessible(page);
});
