import { scaleLinear } from 'd3-scale';
import type { Chart, RunSummary } from '../../library/index.ts';
import { Figure } from '../pictures/figure.tsx';
import { outerRows } from './blocks.ts';
import { heightOf, Marks, TOP } from './flame-marks.tsx';
import { SchemeFigures } from './scheme-figures.tsx';

interface SchemePreviewProps {
  readonly summary: RunSummary;
  readonly chart: Chart;
}

/** A run that is still being profiled: its figures, and as much of its chart as there is. */
export function SchemePreview({ summary, chart }: SchemePreviewProps): React.JSX.Element {
  const rows = outerRows(chart, summary);
  return (
    <section className="panel scheme preview" role="group" aria-label="The whole run">
      <SchemeFigures summary={summary} />
      <Figure title="Calls against time" caption="You can zoom in and step once it is complete.">
        {(width) => (
          <svg className="flame" width={width} height={TOP + heightOf(rows)} role="img" aria-label="The chart so far">
            <g transform={`translate(0 ${TOP})`}>
              <Marks
                rows={rows}
                columns={chart.columns}
                peakStack={summary.result?.stackBytes}
                x={scaleLinear([chart.from, chart.to], [0, width])}
              />
            </g>
          </svg>
        )}
      </Figure>
    </section>
  );
}
