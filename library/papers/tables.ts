// Each published figure beside ours, measured under its paper's conditions.

import { TwiddleError } from '../errors.ts';
import { FPGA } from '../machine/index.ts';
import { checkOptions } from '../misuse.ts';
import { Bench, type Layout } from './bench.ts';
import { loadFigures, PAPERS, type Figure } from './figures.ts';
import type { Recipe } from './recipe.ts';
import { recipeFor } from './recipes/index.ts';

export interface TableRow extends Figure, Layout {
  /** Null only with a `reason`. It never includes the papers' 24 to 55 cycles of reading a timer. */
  readonly measured: number | null;
  /** The catalog entry that `run` repeats it with, given the same `cpu`, `board`, `buffers`, `stack` and `seed`. */
  readonly id: string | null;
  readonly reason: string | null;
  readonly cpu?: string;
  readonly board?: string;
  readonly seed?: number;
  /** What is counted, where that is not simply the whole call. */
  readonly method?: string;
}

export interface TablesOptions {
  /** By default, all of them. */
  readonly paper?: string;
  /** Chooses the rows to measure. Those of whole schemes on AVR take most of the time. */
  readonly filter?: (figure: Figure) => boolean;
  readonly onProgress?: (rowsDone: number, rowCount: number) => void;
}

async function follow(recipe: Recipe, bench: Bench): Promise<Omit<TableRow, keyof Figure>> {
  if ('reason' in recipe) return { measured: null, id: null, reason: recipe.reason };
  if ('value' in recipe) return { measured: recipe.value, id: null, reason: null, method: recipe.method };
  if ('compute' in recipe) {
    const { compute, method, circuit } = recipe;
    return { measured: await compute(), id: circuit ?? null, reason: null, method, ...(circuit && { cpu: FPGA }) };
  }
  const { id, conditions, read, method } = recipe;
  const trial = await bench.trial(id, conditions);
  const measured = await read(trial, (other) => bench.trial(other, conditions));
  return {
    measured,
    id,
    reason: null,
    cpu: conditions.cpu,
    board: conditions.board,
    ...trial.layout,
    ...(conditions.seed && { seed: conditions.seed }),
    ...(method && { method }),
  };
}

export async function tables(options: TablesOptions = {}): Promise<TableRow[]> {
  const { paper, filter = () => true, onProgress } = checkOptions(options);
  const wanted = paper?.toLowerCase();
  if (wanted !== undefined && !PAPERS.some((key) => key === wanted)) {
    throw new TwiddleError('usage', `There is no paper "${paper}". The papers are ${PAPERS.join(', ')}.`);
  }
  const figures = (await loadFigures()).filter((figure) => figure.paper === (wanted ?? figure.paper) && filter(figure));
  const bench = new Bench();
  const rows: TableRow[] = [];
  for (const figure of figures) {
    rows.push({ ...figure, ...(await follow(recipeFor(figure), bench)) });
    onProgress?.(rows.length, figures.length);
  }
  return rows;
}
