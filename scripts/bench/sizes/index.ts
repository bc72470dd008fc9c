// Each task through each interface, at its usual size and at ten times that. Every time is from cold, by the clock.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { grouped } from '../../../library/grouped.ts';
import { launchApp, type ServedApp } from '../../browser.ts';
import { BUILT_NODE_LIBRARY, builtWamrHost, COMMAND, median, medianTimes } from '../measure.ts';
import { TASKS, type Requests } from './tasks.ts';

const ROUNDS = 3;

const processMs = (command: readonly string[]): number => medianTimes(command, ROUNDS)['wall, ms'];

/** From the import of the library on, so without Node's own start. */
function libraryMs(statements: string): number {
  const script = `const start = performance.now();
    const lab = await import('${BUILT_NODE_LIBRARY}');
    ${statements}
    console.log(String(Math.round(performance.now() - start)));`;
  const time = (): number => Number(execFileSync(process.execPath, ['--input-type=module', '--eval', script]));
  return median(Array.from({ length: ROUNDS }, time));
}

/** From choosing the file in an open workbench. */
async function pageMs(app: ServedApp, { path, waitsFor }: NonNullable<Requests['page']>): Promise<number> {
  const printed = execFileSync(process.execPath, [COMMAND, 'call', path, 'job', '--cpu', 'cortex-m3', '--json']);
  const cycles = grouped((JSON.parse(String(printed)) as { cycles: number }).cycles);
  const hasVerdict = `document.querySelector('.outcome h2')?.textContent.includes('${cycles}')`;
  const isChecked = `document.querySelector('.findings[aria-busy=false]')`;
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await app.newPage();
    await page.goto(`${app.url}#/workbench/?cpu=cortex-m3`, { waitUntil: 'networkidle' });
    const start = performance.now();
    await page.locator('[type=file]').first().setInputFiles(path);
    await page.getByLabel('Function').selectOption({ label: 'job' });
    await page.getByLabel('Cycle limit').selectOption(String(100e6));
    await page.waitForFunction(waitsFor === 'verdict' ? hasVerdict : `${hasVerdict} && ${isChecked}`);
    times.push(Math.round(performance.now() - start));
    await page.close();
  }
  return median(times);
}

export async function benchSizes(): Promise<object[]> {
  const [wamr, app] = [builtWamrHost(), await launchApp()];
  const folder = mkdtempSync(join(tmpdir(), 'twiddle-bench-'));
  const rows = [];
  try {
    for (const { name, usualSize, prepare } of TASKS) {
      for (const size of [usualSize, 10 * usualSize]) {
        const { command, library, hasWamr, page } = prepare(size, folder);
        rows.push({
          task: name,
          size,
          'library, ms': libraryMs(library),
          'command, ms': processMs([process.execPath, COMMAND, ...command]),
          ...(hasWamr && { 'WAMR, ms': processMs([wamr, ...command]) }),
          ...(page && { 'page, ms': await pageMs(app, page) }),
        });
        console.error(JSON.stringify(rows.at(-1)));
      }
    }
  } finally {
    await app.close();
    rmSync(folder, { recursive: true });
  }
  return rows;
}
