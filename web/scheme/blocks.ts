// What the chart draws, row by row: attempts, calls, the regions of the current kernel, and instructions.

import {
  describeRegion,
  rowAt,
  type Chart,
  type ChartSpan,
  type CycleWindow,
  type Moment,
  type Recording,
  type Role,
  type RunSummary,
} from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { lengthOf, middleOf, overlap } from './windows.ts';

export interface Block extends CycleWindow {
  /** At its start, in the whole run. */
  readonly position: number;
  readonly kind: ChartSpan['kind'] | 'accepted' | 'rejected' | 'region' | 'instruction';
  readonly role?: Role;
  /** What to write on it, the longest first. The first also describes it. */
  readonly labels: readonly string[];
}

export type Rows = readonly (readonly Block[])[];

/** In pixels. Regions and cycles unfold once they are this wide. */
const [NARROWEST_REGION, NARROWEST_CYCLE] = [1, 3];

const extentOf = (start: Moment, end: Moment, origin = 0): Pick<Block, 'from' | 'to' | 'position'> => ({
  from: start.cycle,
  to: end.cycle,
  position: origin + start.position,
});

export function attemptBlocks({ outline, result, end: runEnd }: RunSummary): Block[] {
  return outline.map(({ start, end = runEnd }, index) => {
    const rejection = result?.attempts?.[index]?.rejection;
    const name = `Attempt ${index + 1}`;
    const verdicts = rejection
      ? [`${name}, rejected (${rejection})`, `✗ ${rejection}`, 'rejected', '✗']
      : [`${name}, accepted`, 'accepted', '✓'];
    return {
      // Up to the next one, as `run` counts it.
      ...extentOf(start, outline[index + 1]?.start ?? end),
      // A run that faulted has no verdicts.
      ...(result ? { kind: rejection ? 'rejected' : 'accepted', labels: verdicts } : { kind: 'other', labels: [name] }),
    };
  });
}

function callBlock({ name, calls, kind, start, end }: ChartSpan): Block {
  const labels = name === undefined ? [`${decimal(calls)} short calls`] : [name];
  if (name !== undefined && calls > 1) labels.unshift(`${name} × ${decimal(calls)}`);
  return { ...extentOf(start, end), kind, labels };
}

function regionRows({ trace, origin, picture }: Recording, window: CycleWindow, fewestCycles: number): Block[][] {
  // Outside a kernel, regions lie around calls, whose names say more.
  if (picture === 'scheme') return [];
  const rows: Block[][] = [];
  const depths: (number | undefined)[] = [];
  for (let index = 0; index < trace.regions.length; index++) {
    const { kind, start, end = start, parent } = trace.regions[index]!;
    const depth = parent < 0 ? 0 : depths[parent];
    if (depth === undefined) continue;
    const extent = extentOf(start, end, origin);
    if (lengthOf(extent) < fewestCycles || !overlap(extent, window)) continue;
    const { label, short = label, role } = describeRegion(kind);
    depths[index] = depth + 1;
    (rows[depth] ??= []).push({ ...extent, kind: 'region', role, labels: [label, short] });
  }
  return rows;
}

function instructionRow({ trace: { steps }, listing, origin }: Recording, window: CycleWindow): Block[] {
  const row: Block[] = [];
  const first = steps.cycles.findLastIndex((cycle) => cycle <= window.from);
  for (let step = Math.max(first, 0); step < steps.addresses.length && steps.cycles[step]! < window.to; step++) {
    const [from, to] = [steps.cycles[step]!, steps.cycles[step + 1]!];
    const text = rowAt(listing, steps.addresses[step])?.disassembly ?? '';
    const labels = [text, text.split(' ')[0]!];
    if (to > from) row.push({ from, to, position: origin + step, kind: 'instruction', labels });
  }
  return row;
}

/** Attempts, if there are any, and calls. */
export function outerRows(chart: Chart, summary: RunSummary): Rows {
  const calls = chart.rows.map((row) => row.map(callBlock));
  return summary.outline.length > 0 ? [attemptBlocks(summary), ...calls] : calls;
}

export function rowsOf(chart: Chart, recording: Recording, window: CycleWindow, pixels: number): Rows {
  const pixelsPerCycle = pixels / lengthOf(window);
  const inner = [
    ...regionRows(recording, window, NARROWEST_REGION / pixelsPerCycle),
    pixelsPerCycle >= NARROWEST_CYCLE ? instructionRow(recording, window) : [],
  ];
  return [...outerRows(chart, recording), ...inner]
    .map((row) => row.filter((block) => overlap(block, window)))
    .filter((row, index) => row.length > 0 || (index === 0 && recording.outline.length > 0));
}

/** The block at `cycle`, or else the nearest. */
export function nearestIn(row: readonly Block[] = [], cycle: number): Block | undefined {
  const distance = (block: Block): number => Math.abs(cycle - middleOf(block)) - lengthOf(block) / 2;
  return row.reduce<Block | undefined>(
    (best, each) => (best && distance(best) < distance(each) ? best : each),
    undefined,
  );
}

export function describeBlock(block: Block, runCycles: number): string {
  const share = (100 * lengthOf(block)) / runCycles;
  const amount = countOf(lengthOf(block), 'cycle') + (share >= 0.05 ? ` (${share.toFixed(1)}%)` : '');
  return `${block.labels[0]}${block.kind === 'hashing' ? ', hashing' : ''}: ${amount}, from cycle ${decimal(block.from)}.`;
}
