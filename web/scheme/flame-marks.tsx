// The chart's marks. They take no events: the chart works out what lies under a pointer.

import type { ScaleLinear } from 'd3-scale';
import { memo } from 'react';
import type { ChartColumn } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import type { Block, Rows } from './blocks.ts';

export const ROW_PIXELS = 20;
/** Of the first row, below the axis. */
export const TOP = 28;
/** Enough for most depths, so that the page below stays where it is. */
const FEWEST_ROWS = 8;
const [LANE_TITLE, HASH_PIXELS, STACK_PIXELS] = [20, 16, 40];
const CHARACTER_PIXELS = 6.3;
const TICK_PIXELS = 130;

/** From cycles to pixels, clamped to the window. */
type Scale = ScaleLinear<number, number>;

const rounded = (pixels: number): number => Math.round(pixels * 10) / 10;

export function outlineOf(block: Block, row: number, x: Scale): string {
  const pixels = x(block.to) - x(block.from);
  const width = rounded(Math.max(pixels - (pixels > 4 ? 1 : 0), 0.6));
  return `M${rounded(x(block.from))} ${row * ROW_PIXELS}h${width}v${ROW_PIXELS - 2}h${-width}z`;
}

function labelFor({ labels, kind }: Block, pixels: number): string | undefined {
  const room = Math.floor((pixels - 6) / CHARACTER_PIXELS);
  const isName = kind === 'hashing' || kind === 'kernel' || kind === 'other';
  const cut = isName && room >= 6 ? `${labels.at(-1)!.slice(0, room - 1)}…` : undefined;
  return labels.find((label) => label.length <= room) ?? cut;
}

/** There may be thousands, so all of one colour are one path. */
function Blocks({ rows, x }: { readonly rows: Rows; readonly x: Scale }): React.JSX.Element {
  const paths = new Map<string, { readonly block: Block; outline: string }>();
  const labels: React.JSX.Element[] = [];
  for (const [row, blocks] of rows.entries()) {
    for (const block of blocks) {
      const key = `${block.kind} ${block.role}`;
      if (!paths.has(key)) paths.set(key, { block, outline: '' });
      paths.get(key)!.outline += outlineOf(block, row, x);
      const label = labelFor(block, x(block.to) - x(block.from));
      if (label === undefined) continue;
      labels.push(
        <text key={labels.length} data-kind={block.kind} x={x(block.from) + 4} y={(row + 0.5) * ROW_PIXELS - 1}>
          {label}
        </text>,
      );
    }
  }
  return (
    <g className="blocks">
      {Array.from(paths, ([key, { block, outline }]) => (
        <path key={key} data-kind={block.kind} data-role={block.role} d={outline} />
      ))}
      {labels}
    </g>
  );
}

function Ticks({ x, height }: { readonly x: Scale; readonly height: number }): React.JSX.Element[] {
  const width = x.range()[1]!;
  const fits = (cycle: number): boolean => x(cycle) + decimal(cycle).length * CHARACTER_PIXELS + 4 < width;
  return x
    .ticks(Math.max(width / TICK_PIXELS, 2))
    .filter((cycle) => Number.isInteger(cycle) && fits(cycle))
    .map((cycle) => (
      <g key={cycle} className="tick" transform={`translate(${rounded(x(cycle))})`}>
        <line y1={-16} y2={height} />
        <text x={4} y={-10}>
          {decimal(cycle)}
        </text>
      </g>
    ));
}

interface LaneProps {
  readonly kind: 'hashing' | 'stack';
  readonly title: string;
  readonly columns: readonly ChartColumn[];
  /** From 0 to 1. */
  readonly levelOf: (column: ChartColumn) => number;
  readonly x: Scale;
  readonly top: number;
  readonly height: number;
  /** The stack grows downwards. */
  readonly hangs?: boolean;
}

/** One quantity against time, under its title. */
function Lane({ kind, title, columns, levelOf, x, top, height, hangs }: LaneProps): React.JSX.Element {
  const base = hangs ? 0 : height;
  const steps = columns.map((each) => `V${rounded(Math.abs(base - height * levelOf(each)))}H${rounded(x(each.to))}`);
  return (
    <g className="lane" transform={`translate(0 ${top})`}>
      <text x={4} y={-9}>
        {title}
      </text>
      <rect width={x.range()[1]} height={height} />
      <path data-kind={kind} d={`M${rounded(x(columns[0]?.from ?? 0))} ${base}${steps.join('')}V${base}z`} />
    </g>
  );
}

const rowsHeightOf = (rows: Rows): number => Math.max(rows.length, FEWEST_ROWS) * ROW_PIXELS;

export const heightOf = (rows: Rows): number => rowsHeightOf(rows) + 2 * LANE_TITLE + HASH_PIXELS + STACK_PIXELS;

interface MarksProps {
  readonly rows: Rows;
  readonly columns: readonly ChartColumn[];
  /** Of the whole run, in bytes. It is the lane's scale. */
  readonly peakStack?: number;
  readonly x: Scale;
}

export const Marks = memo(function Marks({ rows, columns, peakStack, x }: MarksProps) {
  const deepest = Math.max(0, ...columns.map(({ stackBytes }) => stackBytes));
  const top = rowsHeightOf(rows);
  return (
    <>
      <Ticks x={x} height={top} />
      <Blocks rows={rows} x={x} />
      <Lane
        kind="hashing"
        title="Share of hashing"
        columns={columns}
        levelOf={({ hashShare }) => hashShare}
        x={x}
        top={top + LANE_TITLE}
        height={HASH_PIXELS}
      />
      <Lane
        kind="stack"
        title={columns.length > 0 ? `Stack: at most ${decimal(deepest)} bytes here` : 'Stack'}
        columns={columns}
        levelOf={({ stackBytes }) => stackBytes / Math.max(peakStack ?? deepest, 1)}
        x={x}
        top={top + 2 * LANE_TITLE + HASH_PIXELS}
        height={STACK_PIXELS}
        hangs
      />
    </>
  );
});
