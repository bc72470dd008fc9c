import { use, useState } from 'react';
import type { Figure } from '../../../library/index.ts';
import { findFigure, publishedFigures, type FigureQuery } from '../../prose/find-figure.ts';
import { Published } from '../../prose/index.ts';
import { useIsNear } from '../../prose/use-is-near.ts';
import { PaperContext } from '../paper-context.ts';
import { Ours } from './cells.tsx';
import { useRows } from './use-rows.ts';
import { amountOf } from './wording.ts';

interface ComparedProps extends Omit<FigureQuery, 'paper'> {
  /** Makes it a speed-up over another figure, which differs from the first in this. */
  readonly baseline?: Partial<FigureQuery>;
  /** Gives the speed-up as the share of the baseline that is saved. */
  readonly asSaving?: boolean;
}

function Comparison({
  figures,
  asSaving,
}: {
  readonly figures: readonly Figure[];
  readonly asSaving?: boolean;
}): React.JSX.Element {
  const [frame, isNear] = useIsNear<HTMLSpanElement>();
  const { rows, problem } = useRows(figures, isNear, frame);
  const [figure, baseline] = figures as [Figure, Figure?];
  const gainOf = ([own, other]: readonly number[]): string =>
    asSaving ? `${(100 - (100 * own!) / other!).toFixed(2)}%` : `${(other! / own!).toFixed(2)}×`;
  const isDone = rows.size === figures.length;
  const ours =
    isDone &&
    (baseline ? <b>{gainOf(figures.map((each) => rows.get(each)!.measured!))}</b> : <Ours row={rows.get(figure)!} />);
  return (
    <span ref={frame} className={problem && 'problem'} aria-busy={!isDone && !problem}>
      {problem ?? (ours || '…')} here, against{' '}
      <Published source={`${figure.paper}, Table ${figure.table}`}>
        {baseline ? gainOf(figures.map(({ published }) => published)) : amountOf(figure.published, figure)}
      </Published>
    </span>
  );
}

/** In a sentence, one cell of a table or the ratio of two: ours, and then the paper's. */
export function Compared({ baseline, asSaving, ...query }: ComparedProps): React.JSX.Element {
  const [paper, all] = [use(PaperContext), use(publishedFigures)];
  const [found] = useState(() =>
    (baseline ? [{}, baseline] : [{}]).map((changes) => findFigure(all, { paper, ...query, ...changes })),
  );
  const mistake = found.find((figure) => typeof figure === 'string');
  return mistake ? (
    <span className="problem">{mistake}</span>
  ) : (
    <Comparison figures={found as Figure[]} asSaving={asSaving} />
  );
}
