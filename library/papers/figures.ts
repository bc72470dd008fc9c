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

const QUERIED = ['platform', 'subject', 'operation', 'implementation', 'unit'] as const;

/** Each column holds a part of the figure's text in figures.csv, and together they must choose one figure. */
export interface FigureQuery extends Partial<Pick<Figure, (typeof QUERIED)[number]>> {
  readonly paper: string;
  readonly table: string;
}

/** The figure, or a sentence that says why there is none. */
export function findFigure<Row extends Figure>(figures: readonly Row[], wanted: FigureQuery): Row | string {
  const found = figures.filter(
    (figure) =>
      figure.paper === wanted.paper &&
      figure.table === wanted.table &&
      QUERIED.every((column) => figure[column].includes(wanted[column] ?? '')),
  );
  // "ntt" is also a part of "intt".
  const exactness = (figure: Figure): number => QUERIED.filter((column) => figure[column] === wanted[column]).length;
  const best = found.filter((figure) => exactness(figure) === Math.max(...found.map(exactness)));
  return best.length === 1 ? best[0]! : `${wanted.paper}, Table ${wanted.table} has ${best.length} such figures.`;
}
