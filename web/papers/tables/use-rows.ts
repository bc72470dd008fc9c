// Our figures, as the page's workers finish them. They are kept for as long as the app is open.

import { useEffect, useState, type RefObject } from 'react';
import { Measurements, type Figure, type TableRow } from '../../../library/index.ts';
import { publishedFigures } from '../../prose/published-figures.ts';
import { runLink } from '../../prose/runs.ts';
import { nearnessOf, workers } from '../../prose/workers.ts';

export type Rows = ReadonlyMap<Figure, TableRow>;

const measurements = publishedFigures.then((figures) => new Measurements(figures, workers));

/**
 * Measures the figures, which must be the same array each time, while `isWanted`. The nearer `element` is to the screen,
 * the sooner. Without one they come last.
 */
export function useRows(
  figures: readonly Figure[],
  isWanted: boolean,
  element?: RefObject<Element | null>,
): { rows: Rows; problem?: string } {
  const [rows, setRows] = useState<Rows>(new Map());
  const [problem, setProblem] = useState<string>();
  const isDue = isWanted && !figures.every((figure) => rows.has(figure));
  useEffect(() => {
    if (!isDue) return;
    let isCurrent = true;
    const target = element?.current;
    const urgency = (): number => (target ? nearnessOf(target) : -Infinity);
    const measure = async (figure: Figure): Promise<void> => {
      const row = await (await measurements).rowOf(figure, urgency);
      if (isCurrent) setRows((known) => new Map(known).set(figure, row));
    };
    Promise.all(figures.map(measure)).catch((error: Error) => isCurrent && setProblem(error.message));
    return () => void (isCurrent = false);
  }, [figures, isDue, element]);
  return { rows, problem: isDue ? problem : undefined };
}

/** Where a row's run opens, if it has one. */
export function linkOf({ id, cpu, board, buffers, stack, seed, input }: TableRow): string | undefined {
  return id === null ? undefined : runLink({ id, cpu, board, buffers, stack, seed, input: input ?? {} });
}
