// Shares the runs behind the figures between all who ask for them.

import { trialKey } from './bench.ts';
import type { Figure } from './figures.ts';
import type { Measurer, TableRow } from './measure.ts';
import type { Pool, Urgency } from './pool.ts';
import type { Recipe } from './recipe.ts';
import { recipeFor } from './recipes/index.ts';

/** The figures that are read from one run, in any table of any paper. */
interface Batch {
  readonly figures: Figure[];
  asked?: { readonly rows: Promise<TableRow[]>; readonly urgencies: Set<Urgency> };
}

function keyOf(recipe: Recipe): string {
  if ('id' in recipe) return trialKey(recipe.id, recipe.conditions);
  // The figures of one model share its workloads, and its method names it before any colon.
  return 'compute' in recipe ? (recipe.circuit ?? recipe.method.split(':')[0]!) : 'no run';
}

export class Measurements {
  readonly #pool: Pick<Pool<Measurer>, 'run'>;
  readonly #batches = new Map<Figure, Batch>();

  constructor(figures: readonly Figure[], pool: Pick<Pool<Measurer>, 'run'>) {
    this.#pool = pool;
    const byRun = new Map<string, Batch>();
    for (const figure of figures) {
      const key = keyOf(recipeFor(figure));
      const batch = byRun.get(key) ?? { figures: [] };
      batch.figures.push(figure);
      byRun.set(key, batch);
      this.#batches.set(figure, batch);
    }
  }

  /** `figure` must be one of the constructor's. What has failed or been cancelled is tried again. */
  async rowOf(figure: Figure, urgency: Urgency): Promise<TableRow> {
    const batch = this.#batches.get(figure)!;
    const { rows, urgencies } = (batch.asked ??= this.#ask(batch));
    urgencies.add(urgency);
    return (await rows)[batch.figures.indexOf(figure)]!;
  }

  #ask(batch: Batch): NonNullable<Batch['asked']> {
    const urgencies = new Set<Urgency>();
    const rows = this.#pool.run(
      (measurer) => measurer.measureFigures(batch.figures),
      () => Math.max(...[...urgencies].map((urgency) => urgency())),
    );
    rows.catch(() => delete batch.asked);
    return { rows, urgencies };
  }
}
