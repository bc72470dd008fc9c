import { useMemo, type ReactNode } from 'react';
import { claimsIn, type Claim } from '../../../library/index.ts';
import { useIsNear } from '../../prose/use-is-near.ts';
import { paperLink } from '../../routes.ts';
import { usePaperFigures } from '../paper-context.ts';
import { PlainTable, Sheet } from '../sheet.tsx';
import { Ours } from './cells.tsx';
import { useRows, type Rows } from './use-rows.ts';
import { speedUp } from './wording.ts';

function cellsOf(claim: Claim, rows: Rows): ReactNode[] {
  const { paper, table } = claim.own;
  const [own, baseline] = [rows.get(claim.own), rows.get(claim.baseline)];
  return [
    claim.title,
    speedUp(claim.own.published, claim.baseline.published),
    own && baseline ? <b>{speedUp(own.measured!, baseline.measured!)}</b> : '…',
    own && baseline && (
      <>
        <Ours row={baseline} /> / <Ours row={own} />
      </>
    ),
    <a href={paperLink(paper, { section: `table-${table}` })}>Table {table}</a>,
  ];
}

/** The speed-ups of the paper's abstract beside ours, with the two runs behind each. `children` is a footnote. */
export function Claims({ children }: { readonly children: ReactNode }): React.JSX.Element {
  const all = usePaperFigures();
  const claims = useMemo(() => claimsIn(all), [all]);
  const figures = useMemo(() => [...new Set(claims.flatMap(({ own, baseline }) => [own, baseline]))], [claims]);
  const [frame, isNear] = useIsNear<HTMLDivElement>();
  const { rows, problem } = useRows(figures, isNear, frame);
  const isBusy = rows.size < figures.length && !problem;
  return (
    <Sheet
      ref={frame}
      name="The abstract’s claims"
      title="How many times as fast the paper’s method is"
      aria-busy={isBusy}
    >
      {problem && <p className="problem">{problem}</p>}
      <PlainTable
        headings={['Published', 'Ours', 'Our cycles', 'From']}
        rows={claims.map((claim) => cellsOf(claim, rows))}
      />
      <div className="footnotes">{children}</div>
    </Sheet>
  );
}
