import { use, useMemo, useState } from 'react';
import type { Figure, TableRow } from '../../../library/index.ts';
import { download } from '../../download.ts';
import { countOf } from '../../numbers.tsx';
import { useIsNear } from '../../prose/use-is-near.ts';
import { PaperContext, usePaperFigures } from '../paper-context.ts';
import { Sheet } from '../sheet.tsx';
import { Figures, notesOn } from './cells.tsx';
import { useWantsAll } from './coverage.tsx';
import { asCsv, asLatex } from './export.ts';
import { arranged, distinct, gridOf, type Aspect, type Placement } from './grid.ts';
import { Plot } from './plot.tsx';
import { useRows } from './use-rows.ts';
import { conditionsOf } from './wording.ts';

interface TableProps {
  /** As the paper prints it. */
  readonly number: string;
  /** Says what it holds, and in which unit. */
  readonly title: string;
  /** Chooses a part of it. It must be the same function each time. */
  readonly only?: (figure: Figure) => boolean;
  /** In place of the arrangement that is worked out from the figures. */
  readonly place?: Placement;
  /** Also plots its cycles, with the bars in groups that share these. */
  readonly plot?: readonly Aspect[];
}

function Footnotes({
  rows,
  notes,
}: {
  readonly rows: readonly TableRow[];
  readonly notes: readonly string[];
}): React.JSX.Element {
  const conditions = distinct(rows.filter(({ cpu }) => cpu).map(conditionsOf));
  return (
    <div className="footnotes">
      {conditions.length > 0 && (
        <p>Ours ran on {new Intl.ListFormat('en-GB').format(conditions.map((each) => `the ${each}`))}.</p>
      )}
      {distinct(rows.flatMap(({ reason }) => reason ?? [])).map((reason) => (
        <p key={reason}>
          Not measured ({countOf(rows.filter((row) => row.reason === reason).length, 'figure')}): {reason}
        </p>
      ))}
      {notes.length > 0 && (
        <details>
          <summary>Notes on the published figures, and what ours count</summary>
          <ol>
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}

/** A table of the page's paper, with our figures beside its own. They are measured once it is near the screen. */
export function Table({ number, title, only, place, plot }: TableProps): React.JSX.Element {
  const [paper, all] = [use(PaperContext), usePaperFigures()];
  const figures = useMemo(
    () => all.filter((each) => each.table === number && (only?.(each) ?? true)),
    [all, number, only],
  );
  const [grid] = useState(() => (place ? arranged(figures, place) : gridOf(figures)));
  const [frame, isNear] = useIsNear<HTMLDivElement>();
  const { rows, problem } = useRows(figures, useWantsAll() || isNear, frame);
  const done = figures.flatMap((figure) => rows.get(figure) ?? []);
  const isBusy = done.length < figures.length;
  const notes = distinct([...figures.flatMap(notesOn), ...done.flatMap(({ method }) => method ?? [])]);
  const name = `Table ${number}`;
  const files = {
    CSV: () => download(`${paper}-table-${number}.csv`, new Blob([asCsv(done)], { type: 'text/csv' })),
    LaTeX: () =>
      download(`${paper}-table-${number}.tex`, new Blob([asLatex(`${title} (${paper}, ${name})`, grid, rows)])),
  };
  const tools = (
    <>
      {isBusy && <progress aria-label={`Measuring ${name}`} value={done.length} max={figures.length} />}
      {Object.entries(files).map(([format, save]) => (
        <button key={format} aria-label={`Save ${name} as ${format}`} disabled={isBusy} onClick={save}>
          {format}
        </button>
      ))}
    </>
  );
  return (
    <Sheet ref={frame} id={`table-${number}`} tabIndex={-1} aria-busy={isBusy && !problem} {...{ name, title, tools }}>
      {problem && <p className="problem">{problem}</p>}
      <div className="sheet-body" tabIndex={0}>
        <Figures grid={grid} rows={rows} notes={notes} />
      </div>
      <Footnotes rows={done} notes={notes} />
      {plot && <Plot title={`${paper}, ${name}`} figures={figures} rows={rows} groupedBy={plot} />}
    </Sheet>
  );
}
