import { use } from 'react';
import { loadFigures, type Figure } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';

const COLUMNS = ['platform', 'subject', 'operation', 'implementation', 'unit'] as const;

/** Each column holds a part of the figure's text in figures.csv, and together they must choose one figure. */
interface TableFigure extends Partial<Pick<Figure, (typeof COLUMNS)[number]>> {
  readonly paper: string;
  readonly table: string;
}

/** One that is in no table of figures.csv. */
interface OtherFigure {
  /** Such as "hks24, Section 5.4". */
  readonly source: string;
  readonly children: React.ReactNode;
}

const figures = loadFigures();

function Marked({ source, children }: OtherFigure): React.JSX.Element {
  return (
    <span className="published" title={`As published in ${source}`}>
      {children}
      <small> (published)</small>
    </span>
  );
}

function FromTable(wanted: TableFigure): React.JSX.Element {
  const source = `${wanted.paper}, Table ${wanted.table}`;
  const found = use(figures).filter(
    (figure) =>
      figure.paper === wanted.paper &&
      figure.table === wanted.table &&
      COLUMNS.every((column) => figure[column].includes(wanted[column] ?? '')),
  );
  // "NTT" is also a part of "iNTT".
  const exactness = (figure: Figure): number => COLUMNS.filter((column) => figure[column] === wanted[column]).length;
  const best = found.filter((figure) => exactness(figure) === Math.max(...found.map(exactness)));
  if (best.length === 1) return <Marked source={source}>{decimal(best[0]!.published)}</Marked>;
  return <span className="problem">{`${source} has ${best.length} such figures.`}</span>;
}

/** A figure that was not measured here, and says so. */
export function Published(props: TableFigure | OtherFigure): React.JSX.Element {
  return 'source' in props ? <Marked {...props} /> : <FromTable {...props} />;
}
