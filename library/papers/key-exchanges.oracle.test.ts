import { expect, test } from 'vitest';
import { tables } from './index.ts';

test.for([
  { paper: 'hks24', table: '20', count: 36 },
  { paper: 'hks24', table: '32', count: 54 },
  { paper: 'haz24', table: '6', count: 36 },
])('every key exchange of $paper Table $table is measured, and none is slower', async ({ paper, table, count }) => {
  const rows = await tables({
    paper,
    filter: (figure) => figure.table === table && /saber|kyber/.test(figure.subject),
  });
  expect(rows.filter(({ measured }) => measured > 0)).toHaveLength(count);
  expect(rows.filter(({ unit, measured, published }) => unit === 'cycles' && measured > published)).toEqual([]);
});
