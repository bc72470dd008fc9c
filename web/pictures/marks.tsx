// The marks that several kinds of picture have.

import type { ScaleLinear } from 'd3-scale';
import { countUpTo, type Steps } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import { offsetIn } from './pointer.ts';

type CycleScale = ScaleLinear<number, number>;

const TICK_PIXELS = 95;

/** A cross on the first part that is wrong. */
export function WrongMark({ x, y }: { readonly x: number; readonly y: number }): React.JSX.Element {
  return (
    <g className="wrong-mark" transform={`translate(${x} ${y})`}>
      <circle r={8} />
      <path d="M-3-3l6 6m0-6l-6 6" />
    </g>
  );
}

interface CycleAxisProps {
  readonly x: CycleScale;
  /** The current cycle, whose line runs from `top` to `bottom`. The numbers stand below that. */
  readonly now: number;
  readonly top: number;
  readonly bottom: number;
}

export function CycleAxis({ x, now, top, bottom }: CycleAxisProps): React.JSX.Element {
  const [left = 0, right = 0] = x.range();
  const ticks = x.ticks((right - left) / TICK_PIXELS).filter(Number.isInteger);
  return (
    <>
      {ticks.map((cycle, index) => (
        <text key={index} className="axis" x={x(cycle)} y={bottom + 12}>
          {decimal(cycle)}
        </text>
      ))}
      <line className="now" x1={x(now)} x2={x(now)} y1={top - 3} y2={bottom + 3} />
    </>
  );
}

/** The position nearest to a click on a chart that has such an axis. */
export function positionUnder(event: React.MouseEvent, x: CycleScale, { cycles }: Steps): number {
  const cycle = x.invert(offsetIn(event.currentTarget, event)[0]) + 0.5;
  return Math.max(countUpTo(cycles, cycle, (each) => each) - 1, 0);
}
