// A finished table as a file.

import { csvFormat } from 'd3-dsv';
import { differenceOf, type TableRow } from '../../../library/index.ts';
import type { Grid } from './grid.ts';
import type { Rows } from './use-rows.ts';
import { amountOf, differenceIn } from './wording.ts';

// prettier-ignore
const CSV_COLUMNS = [
  'paper', 'table', 'platform', 'subject', 'operation', 'implementation', 'unit', 'published', 'measured',
  'differencePercent', 'id', 'board', 'buffers', 'stack', 'seed', 'method', 'reason', 'note',
] as const;

export function asCsv(rows: readonly TableRow[]): string {
  const withDifference = rows.map((row) => ({ ...row, differencePercent: differenceOf(row)?.toFixed(2) }));
  return `${csvFormat(withDifference, CSV_COLUMNS)}\n`;
}

const inLatex = (text: string): string =>
  text
    .replace(/[%_&#$]/g, '\\$&')
    .replaceAll('−', '$-$')
    .replaceAll('×', '$\\times$')
    .replaceAll('’', "'");

function latexCells(row?: TableRow): string[] {
  if (!row) return ['', '', ''];
  const ours = row.measured === null ? ['--', ''] : [amountOf(row.measured, row), differenceIn(row)];
  return [amountOf(row.published, row), ...ours].map(inLatex);
}

/** It needs no package. */
export function asLatex(caption: string, grid: Grid, rows: Rows): string {
  const { columns } = grid;
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`;
  const groups = columns.map((name) => `\\multicolumn{3}{c}{${inLatex(name)}}`);
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${inLatex(caption)}}`,
    `  \\begin{tabular}{l${'rrr'.repeat(columns.length)}}`,
    '    \\hline',
    ...(columns.length > 1 ? [line(['', ...groups])] : []),
    line(['', ...columns.flatMap(() => ['Published', 'Measured', 'Difference'])]),
    '    \\hline',
    ...grid.rows.map(({ name, cells }) =>
      line([inLatex(name.join(', ')), ...cells.flatMap((figure) => latexCells(figure && rows.get(figure)))]),
    ),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n');
}
