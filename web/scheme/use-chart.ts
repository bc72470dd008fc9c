// The chart's window, and the detail that the worker gives for it.

import { useCallback, useEffect, useEffectEvent, useRef } from 'react';
import type { Chart, CycleWindow } from '../../library/index.ts';
import { listOf, wholeNumber } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import type { Runner, Side } from '../runner/runner.ts';
import { useReply } from '../runner/use-reply.ts';
import { fitted, holds, lengthOf, middleOf, moved, overlap } from './windows.ts';

const WINDOW = { name: 'cycles', codec: listOf(wholeNumber(), 2) };
/** A window of no more cycles than this takes the machine with it. */
const LANDING_CYCLES = 30_000;

/** Shows a window, or the whole run. The machine goes to `position`, if there is one. */
export type Show = (window: CycleWindow | undefined, position?: number) => void;

export interface ChartView {
  readonly window: CycleWindow;
  readonly show: Show;
  /** Takes the machine into a small window that has been left without it. */
  readonly onChart: (chart: Chart) => void;
}

/** The window follows the machine, and deep down the machine follows the window. */
export function useChartView({ recording, state }: Side, runner: Runner): ChartView {
  const { cycle: cycles } = recording.end;
  const [[from = 0, to = cycles] = [], setLinked] = useLinkState(WINDOW, undefined);
  const window = fitted({ from, to }, cycles);
  const mayLand = useRef(false);
  const setWindow = (wanted: CycleWindow | undefined): void => {
    const next = wanted && fitted(wanted, cycles);
    setLinked(next && lengthOf(next) < cycles ? [next.from, next.to] : undefined);
  };

  const followed = useRef(state.cycles);
  const follow = useEffectEvent((now: number) => {
    if (now !== followed.current && !holds(window, now)) setWindow(moved(window, now - middleOf(window)));
    followed.current = now;
  });
  useEffect(() => follow(state.cycles), [state.cycles]);

  return {
    window,
    show(wanted, position) {
      setWindow(wanted);
      mayLand.current = position === undefined;
      if (position !== undefined) runner.seek(position);
    },
    onChart(chart) {
      if (!mayLand.current || chart.from !== window.from || chart.to !== window.to) return;
      mayLand.current = false;
      const middle = chart.columns[Math.floor(chart.columns.length / 2)];
      if (middle && lengthOf(window) <= LANDING_CYCLES && !holds(window, state.cycles)) runner.seek(middle.position);
    },
  };
}

function useLoaded(runner: Runner, run: string, { from, to }: CycleWindow, pixels: number): Chart | undefined {
  const { answer } = useReply(
    useCallback(
      async () => ({ run, chart: await runner.chart({ from, to }, pixels) }),
      [runner, run, from, to, pixels],
    ),
  );
  return answer?.run === run ? answer.chart : undefined;
}

/** The best chart so far: while detail is on its way, the last one or the whole run's stands in. */
export function useChart(runner: Runner, { recording }: Side, view: ChartView, pixels: number): Chart | undefined {
  const { programHash, board, end } = recording;
  const run = JSON.stringify([programHash, board.name, end, recording.result?.regions]);
  const whole = useLoaded(runner, run, { from: 0, to: end.cycle }, pixels);
  const detail = useLoaded(runner, run, view.window, pixels);
  const onChart = useEffectEvent(view.onChart);
  useEffect(() => detail && onChart(detail), [detail]);
  return detail && overlap(detail, view.window) && lengthOf(view.window) <= 4 * lengthOf(detail) ? detail : whole;
}
