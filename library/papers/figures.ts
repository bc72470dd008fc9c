// Every figure in the papers' tables, as printed.

import { csvParseRows } from 'd3-dsv';

export const PAPERS = ['hks23', 'hks24', 'haz24', 'bng21'] as const;

export interface Figure {
  readonly paper: (typeof PAPERS)[number];
  /** Its printed number. */
  readonly table: string;
  readonly platform: string;
  readonly subject: string;
  readonly operation: string;
  readonly implementation: string;
  readonly unit: string;
  readonly published: number;
  /** The paper's authors wrote the code, also if it is a baseline. */
  readonly ownWork: boolean;
  /** What a reader should know about the printed figure. */
  readonly note: string;
}

type Row = [Figure['paper'], string, string, string, string, string, string, string, string, string];

export async function loadFigures(): Promise<Figure[]> {
  const { default: text } = await import('./figures.csv?raw');
  const rows = csvParseRows(text).slice(1) as Row[];
  return rows.map(([paper, table, platform, subject, operation, implementation, ownWork, value, unit, note]) => ({
    paper,
    table,
    platform,
    subject,
    operation,
    implementation,
    unit,
    published: Number(value),
    ownWork: ownWork === 'yes',
    note,
  }));
}
