// Each published figure beside ours, measured under its paper's conditions.

import { TwiddleError } from '../errors.ts';
import { checkOptions } from '../misuse.ts';
import { loadFigures, PAPERS, type Figure } from './figures.ts';
import { measureFigures, type Measurer, type TableRow } from './measure.ts';
import { Measurements } from './measurements.ts';
import { Pool } from './pool.ts';

export interface TablesOptions {
  /** By default, all of them. */
  readonly paper?: string;
  /** Only the table with this printed number. It needs a `paper`. */
  readonly table?: string;
  /** Chooses the rows to measure. Those of whole schemes on AVR take most of the time. */
  readonly filter?: (figure: Figure) => boolean;
  readonly onProgress?: (rowsDone: number, rowCount: number) => void;
  /** The workers to spread the runs over, which are stopped at the end. By default, this thread makes them all. */
  readonly pool?: Pool<Measurer>;
}

const inThisThread = (): Pool<Measurer> => new Pool(() => ({ api: { measureFigures }, stop: () => undefined }), 1);

/** How far ours is above the published figure, in percent. */
export function differenceOf({ published, measured }: TableRow): number | null {
  if (measured === null) return null;
  return measured === published ? 0 : (100 * (measured - published)) / published;
}

async function figuresFor({ paper, table }: TablesOptions): Promise<Figure[]> {
  const all = await loadFigures();
  if (paper === undefined) {
    if (table !== undefined) throw new TwiddleError('usage', `Name the paper whose Table ${table} is meant.`);
    return all;
  }
  const ofPaper = all.filter((figure) => figure.paper === paper.toLowerCase());
  if (ofPaper.length === 0) {
    throw new TwiddleError('usage', `There is no paper "${paper}". The papers are ${PAPERS.join(', ')}.`);
  }
  if (table === undefined) return ofPaper;
  const ofTable = ofPaper.filter((figure) => figure.table.toLowerCase() === String(table).toLowerCase());
  if (ofTable.length > 0) return ofTable;
  const numbers = [...new Set(ofPaper.map((figure) => figure.table))].join(', ');
  throw new TwiddleError('usage', `${paper} has no Table ${table} with figures. It has ${numbers}.`);
}

export async function tables(options: TablesOptions = {}): Promise<TableRow[]> {
  const { filter = () => true, onProgress, pool = inThisThread() } = checkOptions(options);
  const figures = (await figuresFor(options)).filter(filter);
  const measurements = new Measurements(figures, pool);
  let rowsDone = 0;
  const rowOf = async (figure: Figure): Promise<TableRow> => {
    // The longest runs go first, so that no worker is left with one at the end.
    const row = await measurements.rowOf(figure, () => figure.published);
    onProgress?.(++rowsDone, figures.length);
    return row;
  };
  try {
    return await Promise.all(figures.map(rowOf));
  } finally {
    pool.stop();
  }
}
