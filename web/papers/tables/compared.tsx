import { use, useState, type ReactNode } from 'react';
import { findFigure, type Figure, type FigureQuery, type TableRow } from '../../../library/index.ts';
import { Published } from '../../prose/index.ts';
import { useIsNear } from '../../prose/use-is-near.ts';
import { PaperContext, usePaperFigures } from '../paper-context.ts';
import { Ours } from './cells.tsx';
import { useRows } from './use-rows.ts';
import { amountOf, speedUp } from './wording.ts';

interface ComparedProps extends Omit<FigureQuery, 'paper'> {
  /** Makes it a speed-up over another figure, which differs from the first in this. */
  readonly baseline?: Partial<FigureQuery>;
  /** Gives the speed-up as the share of the baseline that is saved. */
  readonly asSaving?: boolean;
}

interface ComparisonProps extends Pick<ComparedProps, 'asSaving'> {
  /** The figure, and its baseline if it has one. */
  readonly figures: readonly Figure[];
}

const saving = (own: number, baseline: number): string => `${(100 - (100 * own) / baseline).toFixed(2)}%`;

function Comparison({ figures, asSaving }: ComparisonProps): React.JSX.Element {
  const gainOf = asSaving ? saving : speedUp;
  const [frame, isNear] = useIsNear<HTMLSpanElement>();
  const { rows, problem } = useRows(figures, isNear, frame);
  const [figure, baseline] = figures as [Figure, Figure?];
  const isDone = rows.size === figures.length;
  const ours = (own: TableRow, other?: TableRow): ReactNode =>
    other ? (
      <>
        <b>{gainOf(own.measured!, other.measured!)}</b> here (<Ours row={other} /> {asSaving ? 'to' : '/'}{' '}
        <Ours row={own} /> {own.unit})
      </>
    ) : (
      <>
        <Ours row={own} /> here
      </>
    );
  return (
    <span ref={frame} className={problem && 'problem'} aria-busy={!isDone && !problem}>
      {problem ?? (isDone ? ours(rows.get(figure)!, baseline && rows.get(baseline)) : '… here')}, against{' '}
      <Published source={`${figure.paper}, Table ${figure.table}`}>
        {baseline ? gainOf(figure.published, baseline.published) : amountOf(figure.published, figure)}
      </Published>
    </span>
  );
}

/** In a sentence, one cell of a table or the ratio of two: ours, and then the paper's. */
export function Compared({ baseline, asSaving, ...query }: ComparedProps): React.JSX.Element {
  const [paper, all] = [use(PaperContext), usePaperFigures()];
  const [found] = useState(() =>
    (baseline ? [{}, baseline] : [{}]).map((changes) => findFigure(all, { paper, ...query, ...changes })),
  );
  const mistake = found.find((figure) => typeof figure === 'string');
  if (mistake) return <span className="problem">{mistake}</span>;
  return <Comparison figures={found as Figure[]} asSaving={asSaving} />;
}
