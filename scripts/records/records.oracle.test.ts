// Holds the tuned entries to their gains, and docs/tuned.md to what they take. `npm run records` rewrites that.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { CATALOG, findEntry } from '../../library/catalog/index.ts';
import { COMPARISONS } from './comparisons.ts';
import { measure } from './measure.ts';
import { drawPlot } from './plot.ts';
import { withTable } from './table.ts';

const DOCS = join(import.meta.dirname, '../../docs');

test.for(COMPARISONS.filter(({ paperVariant }) => paperVariant))(
  '$operation on $cpu gains what it must',
  async (comparison) => {
    const { tuned, paper, speedUp, leastSpeedUp = 1, mostCycles } = await measure(comparison);
    expect(tuned.cycles).toBeLessThan(paper.cycles);
    expect(speedUp).toBeGreaterThan(leastSpeedUp);
    if (mostCycles) expect(tuned.cycles).toBeLessThanOrEqual(mostCycles);
  },
);

test('each scheme’s default is the tuned one', () => {
  const schemes = CATALOG.filter(({ operation }) => operation.scheme);
  expect(new Set(schemes.map(({ operation, cpu }) => findEntry(operation.id, cpu).variant.name))).toEqual(
    new Set(['tuned']),
  );
});

test('the manual’s table is current', async () => {
  const filepath = join(DOCS, 'tuned.md');
  const page = withTable(readFileSync(filepath, 'utf8'), await Promise.all(COMPARISONS.map(measure)));
  await expect(await format(page, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
});

test('the manual’s plot is current', async () => {
  await expect(await drawPlot()).toMatchFileSnapshot(join(DOCS, 'images/cycles-against-flash.svg'));
});
