import { scaleLinear } from 'd3-scale';
import { useId, useMemo } from 'react';
import type { Chart } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import { Figure } from '../pictures/figure.tsx';
import { useZoomGestures } from '../pictures/use-zoom-gestures.ts';
import type { Runner, Side } from '../runner/runner.ts';
import { describeBlock, rowsOf } from './blocks.ts';
import { heightOf, Marks, outlineOf, TOP } from './flame-marks.tsx';
import { blockAt, useKeys, usePointer, ZOOM_STEP, type Scene } from './use-chart-input.ts';
import { useChart, type ChartView } from './use-chart.ts';
import { closeUp, holds, lengthOf, middleOf, zoomed } from './windows.ts';

interface FlameChartProps {
  readonly side: Side;
  readonly runner: Runner;
  readonly view: ChartView;
}

const KEYS = 'The arrow keys choose a block, and Enter goes to it. Plus and minus zoom, and 0 shows the whole run.';
const NO_CHART: Chart = { from: 0, to: 0, rows: [], columns: [] };

function useScene({ side, runner, view }: FlameChartProps, width: number): Scene {
  const { recording } = side;
  const { from, to } = view.window;
  const chart = useChart(runner, side, view, width) ?? NO_CHART;
  const x = useMemo(() => scaleLinear([from, to], [0, width]).clamp(true), [from, to, width]);
  const rows = useMemo(() => rowsOf(chart, recording, { from, to }, width), [chart, recording, from, to, width]);
  return { view, chart, rows, x };
}

function Drawing({ width, ...props }: FlameChartProps & { readonly width: number }): React.JSX.Element {
  const { side, view } = props;
  const scene = useScene(props, width);
  const { chart, rows, x } = scene;
  const [hovered, handlers] = usePointer(scene);
  const [chosen, onKeyDown] = useKeys(scene);
  const svg = useZoomGestures((steps, [left]) => view.show(zoomed(view.window, ZOOM_STEP ** steps, x.invert(left))));
  const keys = useId();

  const spot = hovered ?? chosen;
  const block = blockAt(scene, spot);
  const cycles = side.recording.end.cycle;
  const height = heightOf(rows);
  const now = x(side.state.cycles);
  return (
    <>
      <svg
        ref={svg}
        className="flame"
        width={width}
        height={TOP + height}
        role="application"
        aria-label="Flame chart"
        aria-describedby={keys}
        aria-busy={chart.from !== view.window.from || chart.to !== view.window.to}
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...handlers}
      >
        <desc id={keys}>{KEYS}</desc>
        <rect className="whole" width={width} height={4} rx={2} />
        <rect
          className="part"
          x={Math.min((view.window.from / cycles) * width, width - 4)}
          width={Math.max((lengthOf(view.window) / cycles) * width, 4)}
          height={4}
          rx={2}
        />
        <g transform={`translate(0 ${TOP})`}>
          <Marks rows={rows} columns={chart.columns} peakStack={side.recording.result?.stackBytes} x={x} />
          {block && <path className={hovered ? 'hovered' : 'chosen'} d={outlineOf(block, spot.row, x)} />}
          {holds(view.window, side.state.cycles) && <line className="now" x1={now} x2={now} y1={-2} y2={height} />}
        </g>
      </svg>
      <p className="flame-readout" role="status" aria-live={hovered ? 'off' : 'polite'}>
        {block && describeBlock(block, cycles)}
      </p>
    </>
  );
}

function Toolbar({ side: { state }, view: { window, show } }: FlameChartProps): React.JSX.Element {
  const pivot = holds(window, state.cycles) ? state.cycles : middleOf(window);
  return (
    <div className="flame-toolbar">
      <div role="group" aria-label="Zoom">
        <button onClick={() => show(zoomed(window, ZOOM_STEP ** 2, pivot))}>Zoom in</button>
        <button onClick={() => show(zoomed(window, ZOOM_STEP ** -2, pivot))}>Zoom out</button>
        <button onClick={() => show(undefined)}>Whole run</button>
        <button onClick={() => show(closeUp(state.cycles))}>This instruction</button>
      </div>
      <ul aria-label="Colours">
        <li data-kind="hashing">hashing</li>
        <li data-kind="kernel">arithmetic kernels</li>
        <li data-kind="other">the rest</li>
      </ul>
    </div>
  );
}

/** A scheme's calls against cycles, from the whole run down to single instructions. */
export function FlameChart(props: FlameChartProps): React.JSX.Element {
  const { from, to } = props.view.window;
  const caption = `Cycles ${decimal(from)} to ${decimal(to)}. Click a block to go into it, and drag to move. Ctrl + wheel or a pinch zooms.`;
  return (
    <>
      <Toolbar {...props} />
      <Figure title="Calls against time" caption={caption}>
        {(width) => <Drawing {...props} width={width} />}
      </Figure>
    </>
  );
}
