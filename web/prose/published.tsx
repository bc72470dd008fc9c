import { use } from 'react';
import { findFigure, type FigureQuery } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import { publishedFigures } from './published-figures.ts';

/** One that is in no table of figures.csv. */
interface OtherFigure {
  /** Such as "hks24, Section 5.4". */
  readonly source: string;
  readonly children: React.ReactNode;
}

function Marked({ source, children }: OtherFigure): React.JSX.Element {
  return (
    <span className="published" title={`As published in ${source}`}>
      {children}
      <small> (published)</small>
    </span>
  );
}

function FromTable(wanted: FigureQuery): React.JSX.Element {
  const figure = findFigure(use(publishedFigures), wanted);
  if (typeof figure === 'string') return <span className="problem">{figure}</span>;
  return <Marked source={`${figure.paper}, Table ${figure.table}`}>{decimal(figure.published)}</Marked>;
}

/** A figure that was not measured here, and says so. */
export function Published(props: FigureQuery | OtherFigure): React.JSX.Element {
  return 'source' in props ? <Marked {...props} /> : <FromTable {...props} />;
}
