import { beforeAll, expect, test } from 'vitest';
import { run } from '../catalog/index.ts';
import { dilithium } from '../reference/index.ts';
import { claimsIn, tables } from './index.ts';

let rows;
beforeAll(async () => {
  rows = await tables({ filter: ({ operation }) => !/^(keygen|sign|verify|encaps|decaps|each)/.test(operation) });
}, 120_000);

const nameOf = ({ paper, table, platform, subject, operation, implementation }) =>
  [paper, table, platform, subject, operation, implementation].join(' | ');

/** hks24's own result files give more than its Table 13 prints. */
const AUTHORS_OUTPUT = {
  'dilithium2 matrix-vector constant-time': 269_007,
  'dilithium3 matrix-vector constant-time': 381_597,
  'dilithium2 matrix-vector variable-time': 195_114,
  'dilithium3 matrix-vector variable-time': 276_752,
};

/** The figure that ours is held to, if the printed one measures the same thing. */
function limitOf({ paper, table, subject, operation, implementation, ownWork, published }) {
  // C from another compiler, for a chip with wider pointers.
  if (/\bC\b/.test(implementation)) return undefined;
  // Too low to be a whole product.
  if (paper === 'hks24' && table === '26') return undefined;
  // The baseline is a projection.
  if (paper === 'hks24' && table === '13')
    return ownWork ? (AUTHORS_OUTPUT[`${subject} ${operation}`] ?? published) : undefined;
  // It takes smlal for as quick as smull, which it is not. hks24 prints 16.
  if (paper === 'hks23' && operation === 'montgomery variable-time (max)') return undefined;
  // The baseline's benchmark multiplies l polynomials, where t0 has k. Each costs 59,072 cycles.
  if (paper === 'haz24' && operation === 'ct0' && !ownWork) {
    const { k, l } = dilithium.LEVELS[subject.at(-1)];
    return published + (k - l) * 59_072;
  }
  return published;
}

test('no assembly kernel is more than 3% slower than its published figure', () => {
  const compared = rows.filter((row) => row.unit === 'cycles' && row.measured !== null && limitOf(row));
  expect(compared.length).toBeGreaterThan(200);
  expect(
    compared.filter((row) => row.measured > 1.03 * limitOf(row)).map((row) => `${nameOf(row)}: ${row.measured}`),
  ).toEqual([]);
});

test("every kernel-level figure of the software papers' own is measured", () => {
  const isScheme = ({ operation }) => /^(keygen|sign|verify|encaps|decaps)|^code size/.test(operation);
  const missing = rows.filter((row) => row.paper !== 'bng21' && row.ownWork && row.measured === null && !isScheme(row));
  expect(missing.map(nameOf)).toEqual([]);
});

test('a figure is missing exactly where there is a reason', () => {
  expect(rows.filter(({ measured, reason }) => Number.isFinite(measured) === Boolean(reason)).map(nameOf)).toEqual([]);
});

/** The pairs of methods for one task that we rank the other way round from the paper. docs/tables.md explains each. */
test("each paper's ranking of methods holds, but for the known exceptions", () => {
  const timed = rows.filter(
    ({ unit, measured, implementation }) => unit === 'cycles' && measured !== null && !/\bC\b/.test(implementation),
  );
  const taskOf = ({ paper, table, platform, subject, operation }) => {
    const isOneTask = /^(5|6|7|22|23)$/.test(table) && subject.startsWith('modmul');
    const sharesOperation = (paper === 'hks24' && table === '10') || (paper === 'haz24' && table === '3');
    return [
      paper,
      table,
      platform,
      sharesOperation ? '' : subject,
      isOneTask ? operation.match(/min|max|constant/) : operation,
    ].join();
  };
  const reversed = timed.flatMap((fast) =>
    timed
      .filter(
        (slow) => taskOf(slow) === taskOf(fast) && fast.published < slow.published && fast.measured > slow.measured,
      )
      .map((slow) => `${fast.paper} ${fast.table}: ${fast.id} is slower than ${slow.id}`),
  );
  expect([...new Set(reversed)]).toEqual([
    'hks24 11: polymul/multiply/ntt769x3329 is slower than nussbaumer/hom-m/hks24',
    'hks24 23: kyber/modmul/lookup is slower than kyber/modmul/plantard',
    'hks24 26: dilithium/ntt/barrett-ct is slower than dilithium/ntt/montgomery-ct',
    'haz24 3: polymul/multiply/ntt769x3329 is slower than dilithium/pointwise/montgomery-ct',
  ]);
});

test('a row is repeated by running its id with its board and layout', async () => {
  const row = rows.find(({ paper, table, ownWork }) => paper === 'hks24' && table === '9' && ownWork);
  expect(row).toMatchObject({ published: 21876, board: 'stm32f207', buffers: 0x2001c000, stack: 0x20020000 });
  expect((await run(row.id, row)).cycles).toBe(row.measured);
});

test('the claims are the ratios that the abstracts print', () => {
  const ratiosOf = (paper) =>
    claimsIn(rows)
      .filter(({ own }) => own.paper === paper)
      .map(({ own, baseline }) => (baseline.published / own.published).toFixed(2))
      .join(' ');
  expect(ratiosOf('hks23')).toBe('1.51 1.21 6.37 7.27 14.10 14.42');
  expect(ratiosOf('hks24')).toBe('1.92 1.51 1.38 1.71 1.72 1.77 1.31 1.46 1.44 1.42 1.89 1.87 1.87');
});

test('one table can be asked for, and it holds its claim', async () => {
  expect(claimsIn(await tables({ paper: 'HKS24', table: '7' }))).toMatchObject([
    { own: { measured: 12 }, baseline: { measured: 23 } },
  ]);
});

test.each([
  [{ paper: 'hks25' }, /papers are hks23/],
  [{ paper: 'hks24', table: '8' }, /no Table 8 with figures. It has 2, 4, 5, 7, 9/],
  [{ table: '7' }, /Name the paper/],
])('%j is a usage error', async (options, message) => {
  await expect(tables(options)).rejects.toThrow(message);
});
