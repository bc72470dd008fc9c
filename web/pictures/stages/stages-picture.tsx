import { scaleLinear } from 'd3-scale';
import { memo, useMemo } from 'react';
import { describeRegion, type Moment, type Region } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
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
          {[label, short].find((text) => text.length * CHARACTER_PIXELS + 6 < width)}
        </text>
      </g>
    );
  });
});

/** A whole run against time, as the regions that its annotations name, and where its cycles go. */
export function StagesPicture({ side: { recording, state }, onSeek }: PictureProps): React.JSX.Element {
  const { outline, end, origin } = recording;
  const stages = useMemo(() => stagesOf(outline, end), [outline, end]);
  const totals = useMemo(() => totalsOf(stages), [stages]);
  const onPick = useMemo(() => (stage: Stage) => onSeek(stage.end.position - origin), [onSeek, origin]);
  const now = state.instructions;
  const path = stages.filter(({ start, end }) => start.position < now && now <= end.position);
  const axisY = (Math.max(...stages.map(({ depth }) => depth)) + 1) * ROW_PIXELS + 10;
  const totalsY = axisY + 30;
  const where =
    path.length > 0
      ? `Now in: ${path
          .slice(-2)
          .map(({ kind }) => describeRegion(kind).label)
          .join(' › ')}.`
      : 'Click one to go to its end.';

  return (
    <Figure title="Stages of the run" caption={where}>
      {(width) => {
        const x = scaleLinear([0, end.cycle], [0, width]);
        const barPixels = (cycles: number): number =>
          (cycles / Math.max(...totals.map((total) => total.cycles))) * (width - NAME_PIXELS - AMOUNT_PIXELS);
        return (
          <svg
            className="stages"
            width={width}
            height={totalsY + totals.length * TOTAL_PIXELS}
            role="group"
            aria-label="Stages against time"
          >
            <Blocks stages={stages} pixelsPerCycle={x(1)} onPick={onPick} />
            {x.ticks(width / 110).map((cycle, index) => (
              <text key={index} className="axis" x={x(cycle)} y={axisY}>
                {decimal(cycle)}
              </text>
            ))}
            <line className="now" x1={x(state.cycles)} x2={x(state.cycles)} y1={-3} y2={axisY - 8} />
            {totals.map(({ kind, stages: ofKind, cycles }, row) => {
              const { label, role } = describeRegion(kind);
              const name = ofKind.length > 1 ? `${label} × ${ofKind.length}` : label;
              const amount = `${decimal(cycles)} (${Math.round((100 * cycles) / end.cycle)}%)`;
              return (
                <SeekTarget
                  key={kind}
                  className="total"
                  data-role={role}
                  data-kind={kind}
                  transform={`translate(0 ${totalsY + row * TOTAL_PIXELS})`}
                  label={`${name}: ${amount}. Go to the end of the next.`}
                  onSeek={() => onPick(ofKind.find(({ end }) => end.position > now) ?? ofKind[0]!)}
                >
                  <text y={9}>{name}</text>
                  <rect x={NAME_PIXELS} width={Math.max(barPixels(cycles), 1)} height={18} rx={2} />
                  <text className="amount" x={NAME_PIXELS + barPixels(cycles) + 6} y={9}>
                    {amount}
                  </text>
                </SeekTarget>
              );
            })}
          </svg>
        );
      }}
    </Figure>
  );
}
