import { scaleLinear } from 'd3-scale';
import { memo, useCallback, useMemo } from 'react';
import { describeRegion, type Moment, type Region } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { firstFitting } from '../layout.ts';
import { CycleAxis } from '../marks.tsx';
import './stages-picture.css';

const ROW_PIXELS = 26;
const TOTAL_PIXELS = 24;
const MOST_ROWS = 3;
/** As shares of the stage around it, and of the run. */
const [FILLS, THINNEST] = [0.98, 0.007];
const MOST_TOTALS = 10;
const CHARACTER_PIXELS = 6;
const NAME_PIXELS = 150;
const AMOUNT_PIXELS = 110;

interface Stage extends Required<Region> {
  readonly depth: number;
}

interface Total {
  readonly kind: string;
  readonly stages: readonly Stage[];
  readonly cycles: number;
}

/** A stage that one other fills gives way to it, and kinds that are mostly too thin to see are left out. */
function stagesOf(outline: readonly Region[], runEnd: Moment): Stage[] {
  const cyclesOf = ({ start, end = runEnd }: Region): number => end.cycle - start.cycle;
  const wrappers = new Set(
    outline.flatMap((region) =>
      region.parent >= 0 && cyclesOf(region) > FILLS * cyclesOf(outline[region.parent]!) ? region.parent : [],
    ),
  );
  const depths: number[] = [];
  for (const { parent } of outline) depths.push(parent < 0 ? 0 : depths[parent]! + Number(!wrappers.has(parent)));
  const visibleKinds = new Set(
    outline.flatMap((region) => (region.parent < 0 || cyclesOf(region) > THINNEST * runEnd.cycle ? region.kind : [])),
  );
  return outline.flatMap((region, index) =>
    !wrappers.has(index) && depths[index]! < MOST_ROWS && visibleKinds.has(region.kind)
      ? { end: runEnd, ...region, depth: depths[index]! }
      : [],
  );
}

/** The outermost stages by kind. Where one stage is the whole run, those inside it say more. */
function totalsOf(stages: readonly Stage[]): Total[] {
  const atDepth = (depth: number): Stage[] => stages.filter((stage) => stage.depth === depth);
  const shown = atDepth(0).length === 1 && atDepth(1).length > 0 ? atDepth(1) : atDepth(0);
  return [...new Set(shown.map(({ kind }) => kind))].slice(0, MOST_TOTALS).map((kind) => {
    const ofKind = shown.filter((stage) => stage.kind === kind);
    return { kind, stages: ofKind, cycles: ofKind.reduce((sum, { start, end }) => sum + end.cycle - start.cycle, 0) };
  });
}

interface BlocksProps {
  readonly stages: readonly Stage[];
  readonly pixelsPerCycle: number;
  readonly onPick: (stage: Stage) => void;
}

const Blocks = memo(function Blocks({ stages, pixelsPerCycle, onPick }: BlocksProps) {
  return stages.map((stage, index) => {
    const { label, short = label, role } = describeRegion(stage.kind);
    const cycles = stage.end.cycle - stage.start.cycle;
    const [x, y, width] = [stage.start.cycle * pixelsPerCycle, stage.depth * ROW_PIXELS, cycles * pixelsPerCycle];
    return (
      <g key={index} className="stage" data-role={role} onClick={() => onPick(stage)}>
        <title>{`${label}: ${decimal(cycles)} cycles`}</title>
        <rect x={x} y={y} width={Math.max(width - 1, 0.5)} height={ROW_PIXELS - 2} rx={2} />
        <text x={x + 4} y={y + ROW_PIXELS / 2 - 1}>
          {firstFitting([label, short], width - 6, CHARACTER_PIXELS)}
        </text>
      </g>
    );
  });
});

interface TotalsProps extends Pick<BlocksProps, 'onPick'> {
  readonly totals: readonly Total[];
  readonly runCycles: number;
  readonly position: number;
  readonly width: number;
}

function Totals({ totals, runCycles, position, width, onPick }: TotalsProps): React.JSX.Element[] {
  const pixelsPerCycle = (width - NAME_PIXELS - AMOUNT_PIXELS) / Math.max(...totals.map(({ cycles }) => cycles), 1);
  return totals.map(({ kind, stages, cycles }, row) => {
    const { label, role } = describeRegion(kind);
    const name = stages.length > 1 ? `${label} × ${stages.length}` : label;
    const amount = `${decimal(cycles)} (${Math.round((100 * cycles) / runCycles)}%)`;
    return (
      <SeekTarget
        key={kind}
        className="total"
        data-role={role}
        data-kind={kind}
        transform={`translate(0 ${row * TOTAL_PIXELS})`}
        label={`${name}: ${amount}. Go to the end of the next.`}
        onSeek={() => onPick(stages.find(({ end }) => end.position > position) ?? stages[0]!)}
      >
        <text y={9}>{name}</text>
        <rect x={NAME_PIXELS} width={Math.max(cycles * pixelsPerCycle, 1)} height={18} rx={2} />
        <text className="amount" x={NAME_PIXELS + cycles * pixelsPerCycle + 6} y={9}>
          {amount}
        </text>
      </SeekTarget>
    );
  });
}

function captionAt(stages: readonly Stage[], position: number): string {
  const around = stages.filter(({ start, end }) => start.position < position && position <= end.position);
  const names = around.slice(-2).map(({ kind }) => describeRegion(kind).label);
  return names.length > 0 ? `Now in: ${names.join(' › ')}.` : 'Click one to go to its end.';
}

/** A whole run against time, as the regions that its annotations name, and where its cycles go. */
export function StagesPicture({ side: { recording, state }, onSeek }: PictureProps): React.JSX.Element {
  const { outline, end, origin } = recording;
  const stages = useMemo(() => stagesOf(outline, end), [outline, end]);
  const totals = useMemo(() => totalsOf(stages), [stages]);
  const onPick = useCallback((stage: Stage) => onSeek(stage.end.position - origin), [onSeek, origin]);
  const bottom = (Math.max(...stages.map(({ depth }) => depth)) + 1) * ROW_PIXELS - 2;
  const totalsY = bottom + 42;
  return (
    <Figure title="Stages of the run" caption={captionAt(stages, state.instructions)}>
      {(width) => (
        <svg
          className="stages"
          width={width}
          height={totalsY + totals.length * TOTAL_PIXELS}
          role="group"
          aria-label="Stages against time"
        >
          <Blocks stages={stages} pixelsPerCycle={width / end.cycle} onPick={onPick} />
          <CycleAxis x={scaleLinear([0, end.cycle], [0, width])} now={state.cycles} top={0} bottom={bottom} />
          <g transform={`translate(0 ${totalsY})`}>
            <Totals {...{ totals, width, onPick }} runCycles={end.cycle} position={state.instructions} />
          </g>
        </svg>
      )}
    </Figure>
  );
}
