// What the pointer and the keys do in the chart.

import type { ScaleLinear } from 'd3-scale';
import { useRef, useState } from 'react';
import type { Chart, CycleWindow } from '../../library/index.ts';
import { offsetIn } from '../pictures/pointer.ts';
import { nearestIn, type Block, type Rows } from './blocks.ts';
import { ROW_PIXELS, TOP } from './flame-marks.tsx';
import type { ChartView } from './use-chart.ts';
import { around, CLOSE_UP, closeUp, holds, lengthOf, middleOf, moved, zoomed } from './windows.ts';

/** A place in the chart. It outlasts the blocks, which change with the window. */
export interface Spot {
  readonly row: number;
  readonly cycle: number;
}

export interface Scene {
  readonly view: ChartView;
  readonly chart: Chart;
  readonly rows: Rows;
  readonly x: ScaleLinear<number, number>;
}

export const ZOOM_STEP = 2;
const DEEPER = 6;
const FILLS = 0.9;
const DRAG_PIXELS = 4;

/** Goes to a block, or deeper into one that already fills most of the window. */
function pick({ view: { window, show } }: Scene, block: Block, cycle: number): void {
  if (block.kind === 'instruction') show(lengthOf(window) > CLOSE_UP ? closeUp(block.from) : window, block.position);
  else if (lengthOf(block) < FILLS * lengthOf(window)) show(around(block), block.position);
  else show(zoomed(window, DEEPER, cycle));
}

/** A block counts as under the pointer from a pixel away, since some are thinner than that. */
export function blockAt({ rows, x }: Scene, { row, cycle }: Spot): Block | undefined {
  const block = nearestIn(rows[row], cycle);
  return block && x(block.from) - 1 <= x(cycle) && x(cycle) <= x(block.to) + 1 ? block : undefined;
}

type Handlers = Pick<React.DOMAttributes<SVGSVGElement>, `onPointer${'Down' | 'Move' | 'Up' | 'Leave' | 'Cancel'}`>;

/** A click picks a block or goes to a moment, and a drag moves the window. */
export function usePointer(scene: Scene): [hovered: Spot | undefined, Handlers] {
  const { view, chart, x } = scene;
  const [hovered, setHovered] = useState<readonly [number, number]>();
  const drag = useRef<{ readonly left: number; readonly window: CycleWindow; hasMoved: boolean }>(undefined);
  const spotOf = ([left, down]: readonly [number, number]): Spot => ({
    row: Math.floor((down - TOP) / ROW_PIXELS),
    cycle: x.invert(left),
  });
  const handlers: Handlers = {
    onPointerDown(event) {
      const isPlain = event.isPrimary && event.button === 0;
      drag.current = isPlain
        ? { left: offsetIn(event.currentTarget, event)[0], window: view.window, hasMoved: false }
        : undefined;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const point = offsetIn(event.currentTarget, event);
      setHovered(point);
      const { current } = drag;
      if (!current || !(current.hasMoved ||= Math.abs(point[0] - current.left) > DRAG_PIXELS)) return;
      view.show(moved(current.window, ((current.left - point[0]) / x.range()[1]!) * lengthOf(current.window)));
    },
    onPointerUp(event) {
      const isClick = drag.current?.hasMoved === false;
      drag.current = undefined;
      if (!isClick) return;
      const spot = spotOf(offsetIn(event.currentTarget, event));
      const block = blockAt(scene, spot);
      if (block) pick(scene, block, spot.cycle);
      else view.show(view.window, chart.columns.find((column) => holds(column, spot.cycle))?.position);
    },
    onPointerLeave: () => setHovered(undefined),
    onPointerCancel: () => (drag.current = undefined),
  };
  return [hovered && spotOf(hovered), handlers];
}

const visibleMiddle = (block: Block, window: CycleWindow): number =>
  middleOf({ from: Math.max(block.from, window.from), to: Math.min(block.to, window.to) });

/** The arrows choose a block, and past the last one in view they move the window. */
export function useKeys(scene: Scene): [chosen: Spot, (event: React.KeyboardEvent) => void] {
  const { rows, view } = scene;
  const { window, show } = view;
  const [wanted, setWanted] = useState<Spot>({ row: 0, cycle: 0 });
  const row = Math.max(Math.min(wanted.row, rows.length - 1), 0);
  const block = nearestIn(rows[row], wanted.cycle);
  const isInside = block && holds(block, wanted.cycle) && holds(window, wanted.cycle);
  const cycle = isInside ? wanted.cycle : block ? visibleMiddle(block, window) : middleOf(window);
  const sideways = (step: number): void => {
    const next = block && rows[row]![rows[row]!.indexOf(block) + step];
    setWanted({ row, cycle: next ? visibleMiddle(next, window) : step < 0 ? window.from - 1 : window.to + 1 });
    if (!next) show(moved(window, (step * lengthOf(window)) / 2));
  };
  const actions: Record<string, () => void> = {
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => setWanted({ row: Math.max(row - 1, 0), cycle }),
    ArrowDown: () => setWanted({ row: Math.min(row + 1, rows.length - 1), cycle }),
    Enter: () => block && pick(scene, block, cycle),
    '+': () => show(zoomed(window, ZOOM_STEP, cycle)),
    '-': () => show(zoomed(window, 1 / ZOOM_STEP, cycle)),
    '0': () => show(undefined),
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    const action = actions[event.key === '=' ? '+' : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    setWanted({ row, cycle });
    action();
  };
  return [{ row, cycle }, onKeyDown];
}
