import { expect, test } from 'vitest';
import { tables } from './index.ts';

const rowsOf = (paper, table) =>
  tables({
    paper,
    filter: (figure) =>
      figure.table === table && /^dilithium/.test(figure.subject) && /^(keygen|sign|verify)/.test(figure.operation),
  });

const describeRow = ({ subject, operation, implementation, published, measured }) =>
  `${subject} ${operation}, ${implementation}: ${measured} against ${published}`;

/** Only the variants that are meant to be small are held to the published stack. */
function limitOf({ id, cpu, operation, published }) {
  if (operation.endsWith('hashing')) return Infinity;
  if (operation.endsWith('stack')) return cpu === 'avr' || id?.includes('/stack') ? published : Infinity;
  return cpu === 'cortex-m3' ? 1.04 * published : published;
}

test.for([
  { paper: 'hks23', table: '9', count: 48 },
  { paper: 'hks23', table: '10', count: 54 },
  { paper: 'hks24', table: '14', count: 4 },
  { paper: 'hks24', table: '15', count: 36 },
  { paper: 'hks24', table: '16', count: 18 },
  { paper: 'hks24', table: '28', count: 54 },
  { paper: 'hks24', table: '29', count: 18 },
  { paper: 'haz24', table: '5', count: 9 },
  { paper: 'haz24', table: '6', count: 36 },
])('the signatures of $paper Table $table are measured, and keep to their limits', async ({ paper, table, count }) => {
  const rows = await rowsOf(paper, table);
  expect(rows.filter(({ measured }) => measured > 0)).toHaveLength(count);
  expect(rows.filter(({ ownWork, measured }) => ownWork && measured === null)).toEqual([]);
  expect(rows.filter((row) => row.measured > limitOf(row)).map(describeRow)).toEqual([]);
});
