import { scaleLinear, type ScaleLinear } from 'd3-scale';
import type { Role, Schedule, ScheduledTask, ScheduledUnit } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure, SeekTarget } from '../../pictures/figure.tsx';

interface GanttProps {
  readonly schedule: Schedule;
  /** The attempt that fills the chart, counted from 1. Without one, the whole schedule does. */
  readonly focus?: number;
  readonly onFocus: (attempt: number | undefined) => void;
}

type Scale = ScaleLinear<number, number>;

const ROW_HEIGHT = 28;
const BAR_HEIGHT = 21;
const NAMES_PIXELS = 76;
const SHARE_PIXELS = 34;
const LETTER_PIXELS = 5.6;
/** Neighbouring attempts differ in colour. */
const ATTEMPT_ROLES: readonly Role[] = ['quotient', 'operand', 'product'];

const roleOf = (attempt?: number): Role => (attempt ? ATTEMPT_ROLES[attempt % ATTEMPT_ROLES.length]! : 'constant');

/** Tasks of one step that follow each other make one bar. */
function barsOf(tasks: readonly ScheduledTask[]): (ScheduledTask & { count: number })[] {
  const bars: (ScheduledTask & { count: number })[] = [];
  for (const task of tasks) {
    const last = bars.at(-1);
    if (last?.end === task.start && last.label === task.label && last.attempt === task.attempt)
      bars[bars.length - 1] = { ...last, end: task.end, count: last.count + 1 };
    else bars.push({ ...task, count: 1 });
  }
  return bars;
}

interface BarProps extends Pick<ScheduledTask, 'start' | 'end'> {
  readonly x: Scale;
  /** From the longest. The first that fits is written. */
  readonly labels: readonly string[];
}

function Bar({ x, start, end, labels }: BarProps): React.JSX.Element {
  const width = x(end) - x(start);
  return (
    <>
      <rect x={x(start)} width={width} height={BAR_HEIGHT} rx={2} />
      <text x={x(start) + width / 2} y={BAR_HEIGHT / 2} textAnchor="middle">
        {labels.find((label) => label.length * LETTER_PIXELS < width - 2)}
      </text>
    </>
  );
}

const shortLabels = (label: string): string[] => [
  label,
  label.replace('inverse NTT of', 'iNTT').replace('NTT of', 'NTT'),
  ...(label.includes('NTT') ? [label.startsWith('inverse') ? 'iNTT' : 'NTT'] : []),
  ...(label.startsWith('sample') ? [label.slice('sample '.length)] : []),
];

interface UnitRowProps {
  readonly unit: ScheduledUnit;
  readonly x: Scale;
  readonly cycles: number;
}

function UnitRow({ unit, x, cycles }: UnitRowProps): React.JSX.Element {
  const isShown = ({ start, end }: ScheduledTask): boolean => x(end) > x(start);
  const critical = unit.tasks.filter((task) => task.isCritical && isShown(task));
  return (
    <>
      <text className="doing" y={BAR_HEIGHT / 2}>
        {unit.name}
      </text>
      <rect className="idle" x={x(0)} width={x(cycles) - x(0)} height={BAR_HEIGHT} />
      {barsOf(unit.tasks)
        .filter(isShown)
        .map(({ label, attempt, start, end, count }) => (
          <g key={start} className="bar" data-role={roleOf(attempt)}>
            <title>{`${label}${count > 1 ? ` × ${count}` : ''}${attempt ? `, attempt ${attempt}` : ''}: ${decimal(start)} to ${decimal(end)}`}</title>
            <Bar x={x} start={start} end={end} labels={shortLabels(label)} />
          </g>
        ))}
      <path
        className="critical"
        d={critical.map(({ start, end }) => `M${x(start)} ${BAR_HEIGHT + 2}H${x(end)}`).join('')}
      />
      <text className="doing" x={x(cycles) + SHARE_PIXELS} y={BAR_HEIGHT / 2} textAnchor="end">
        {Math.round((100 * unit.busyCycles) / cycles)}%
      </text>
    </>
  );
}

/** On two lines, since each may overlap the next. */
function Attempts({ schedule, focus, onFocus, x }: GanttProps & { readonly x: Scale }): React.ReactNode {
  return schedule.attempts.map(({ start, end, outcome, rejection }, index) => {
    const number = index + 1;
    const labels = [
      `Attempt ${number}: ${outcome}${rejection ? `, ${rejection}` : ''}`,
      `${number}: ${outcome}`,
      `${number}`,
    ];
    return (
      x(end) > x(start) && (
        <SeekTarget
          key={number}
          className="bar"
          data-role={roleOf(number)}
          data-outcome={outcome}
          transform={`translate(0 ${(index % 2) * ROW_HEIGHT})`}
          label={labels[0]!}
          aria-pressed={focus === number}
          onSeek={() => onFocus(focus === number ? undefined : number)}
        >
          <Bar x={x} start={start} end={end} labels={labels} />
        </SeekTarget>
      )
    );
  });
}

function Drawing({ width, ...props }: GanttProps & { readonly width: number }): React.JSX.Element {
  const { units, attempts, cycles } = props.schedule;
  const { start, end } = attempts[(props.focus ?? 0) - 1] ?? { start: 0, end: cycles };
  const x = scaleLinear([start, end], [NAMES_PIXELS, width - SHARE_PIXELS]).clamp(true);
  const topOf = (row: number): number => 20 + (Math.min(attempts.length, 2) + row) * ROW_HEIGHT;
  return (
    <svg className="gantt" width={width} height={topOf(units.length)} role="group" aria-label="The schedule">
      {x.ticks(width / 130).map((tick) => (
        <g key={tick} transform={`translate(${x(tick)})`}>
          <text className="axis" y={6}>
            {decimal(tick)}
          </text>
          <path className="rule" d={`M0 14V${topOf(units.length) - 6}`} />
        </g>
      ))}
      <g transform="translate(0 20)">
        <Attempts x={x} {...props} />
      </g>
      {units.map((unit, row) => (
        <g key={unit.name} transform={`translate(0 ${topOf(row)})`}>
          <UnitRow unit={unit} x={x} cycles={cycles} />
        </g>
      ))}
    </svg>
  );
}

export function GanttChart(props: GanttProps): React.JSX.Element {
  const caption = (
    <>
      What each unit does, by cycle, and the share of the time that it is busy. Underlined tasks form the critical path:
      each waited for the one before.
      {props.schedule.attempts.length > 0 &&
        ' Each attempt has a colour. Choose one to zoom in, and again to zoom out.'}
    </>
  );
  return (
    <Figure title="A model of the schedule" caption={caption}>
      {(width) => <Drawing width={width} {...props} />}
    </Figure>
  );
}
