// Makes our figures. This is the work that a pool's workers do.

import type { Data } from '../catalog/index.ts';
import { FPGA } from '../machine/index.ts';
import { Bench, type Layout } from './bench.ts';
import type { Figure } from './figures.ts';
import type { Recipe } from './recipe.ts';
import { recipeFor } from './recipes/index.ts';

export interface TableRow extends Figure, Layout {
  /** Null only with a `reason`. It never includes the papers' 24 to 55 cycles of reading a timer. */
  readonly measured: number | null;
  /** What `run` repeats it with, given the same `cpu`, `board`, `buffers`, `stack`, `seed` and `input`. */
  readonly id: string | null;
  readonly reason: string | null;
  readonly cpu?: string;
  readonly board?: string;
  readonly seed?: number;
  readonly input?: Data;
  /** What is counted, where that is not simply the whole call. */
  readonly method?: string;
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
    ...(conditions.input && { input: conditions.input }),
    ...(method && { method }),
  };
}

/** The figures share their runs, whose machines are then let go. */
export async function measureFigures(figures: readonly Figure[]): Promise<TableRow[]> {
  const bench = new Bench();
  const rows: TableRow[] = [];
  for (const figure of figures) rows.push({ ...figure, ...(await follow(recipeFor(figure), bench)) });
  return rows;
}

/** What a worker must offer. */
export interface Measurer {
  readonly measureFigures: typeof measureFigures;
}
