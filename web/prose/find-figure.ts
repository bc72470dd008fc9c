import { loadFigures, type Figure } from '../../library/index.ts';

export const FIGURE_COLUMNS = ['platform', 'subject', 'operation', 'implementation', 'unit'] as const;

/** Each column holds a part of the figure's text in figures.csv, and together they must choose one figure. */
export interface FigureQuery extends Partial<Pick<Figure, (typeof FIGURE_COLUMNS)[number]>> {
  readonly paper: string;
  readonly table: string;
}

export const publishedFigures: Promise<readonly Figure[]> = loadFigures();

/** The figure, or a sentence that says why there is none. */
export function findFigure(figures: readonly Figure[], wanted: FigureQuery): Figure | string {
  const found = figures.filter(
    (figure) =>
      figure.paper === wanted.paper &&
      figure.table === wanted.table &&
      FIGURE_COLUMNS.every((column) => figure[column].includes(wanted[column] ?? '')),
  );
  // "ntt" is also a part of "intt".
  const exactness = (figure: Figure): number =>
    FIGURE_COLUMNS.filter((column) => figure[column] === wanted[column]).length;
  const best = found.filter((figure) => exactness(figure) === Math.max(...found.map(exactness)));
  return best.length === 1 ? best[0]! : `${wanted.paper}, Table ${wanted.table} has ${best.length} such figures.`;
}
