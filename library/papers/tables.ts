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

export async function tables(options: TablesOptions = {}): Promise<TableRow[]> {
  const { paper, filter = () => true, onProgress, pool = inThisThread() } = checkOptions(options);
  const wanted = paper?.toLowerCase();
  if (wanted !== undefined && !PAPERS.some((key) => key === wanted)) {
    throw new TwiddleError('usage', `There is no paper "${paper}". The papers are ${PAPERS.join(', ')}.`);
  }
  const figures = (await loadFigures()).filter((figure) => figure.paper === (wanted ?? figure.paper) && filter(figure));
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
