import { scaleLinear } from 'd3-scale';
import { createContext, memo, useContext, useMemo } from 'react';
import {
  CPUS,
  describeQuantity,
  lifetimesIn,
  MULTIPLICATIONS,
  registerNames,
  type Lifetime,
  type Recording,
  type Region,
  type Role,
  type Window,
} from '../../../library/index.ts';
import { countOf } from '../../numbers.tsx';
import { Figure, type PictureProps } from '../figure.tsx';
import { clamp, firstFitting } from '../layout.ts';
import { CycleAxis, positionUnder } from '../marks.tsx';
import { peakRegisters, windowAround, wordsOf } from './lifetime-layout.ts';
import './lifetime-chart.css';

/** The least number of cycles across a chart, so that two side by side can share a scale. */
export const CycleSpanContext = createContext(0);

const MARGIN = { left: 30, right: 12, top: 18, bottom: 20 };
const LABEL_CHARACTER_PIXELS = 5.6;
const LABEL_HEIGHT_PIXELS = 11;
/** sp, lr and pc hold no arithmetic, unless a kernel names what it keeps in lr. */
const ARM_GENERAL_REGISTERS = 13;

interface Geometry {
  readonly x: ReturnType<typeof scaleLinear<number, number>>;
  readonly registers: readonly number[];
  readonly rowPixels: number;
}

const topOf = ({ registers, rowPixels }: Geometry, register: number): number =>
  MARGIN.top + registers.indexOf(register) * rowPixels;

interface BarsProps {
  readonly geometry: Geometry;
  readonly lifetimes: readonly Lifetime[];
  readonly joinsRegisters: boolean;
}

const Bars = memo(function Bars({ geometry, lifetimes, joinsRegisters }: BarsProps) {
  const { x, rowPixels } = geometry;
  // One path for each colour, since a playing run redraws hundreds of bars in every frame.
  const outlines = new Map<Role | undefined, string>();
  for (const { register, name, start, end } of lifetimes) {
    const role = name === undefined ? undefined : describeQuantity(name).role;
    const height = role ? rowPixels - (joinsRegisters ? 0 : 2) : 2;
    const [left, top] = [x(start.cycle) + 0.5, topOf(geometry, register) + (rowPixels - height) / 2];
    const right = Math.max(x(end.cycle) - 0.5, left + 1);
    outlines.set(
      role,
      `${outlines.get(role) ?? ''}M${left.toFixed(1)} ${top}H${right.toFixed(1)}v${height}H${left.toFixed(1)}z`,
    );
  }
  return (
    <>
      {Array.from(outlines, ([role, outline]) => (
        <path key={role ?? ''} className={role ? 'bar' : 'bar unnamed'} data-role={role} d={outline} />
      ))}
      {wordsOf(lifetimes, joinsRegisters).map(({ name, registers, start, end }, index) => {
        const { label, short = label } = describeQuantity(name);
        const text = firstFitting([label, short], x(end) - x(start) - 4, LABEL_CHARACTER_PIXELS);
        const y = topOf(geometry, registers[0]!) + (registers.length * rowPixels) / 2;
        return (
          registers.length * rowPixels >= LABEL_HEIGHT_PIXELS && (
            <text key={index} className="bar-label" x={x(start) + 4} y={y}>
              {text}
            </text>
          )
        );
      })}
    </>
  );
});

interface Chart extends Window {
  /** The rows. */
  readonly registers: readonly number[];
  readonly lifetimes: readonly Lifetime[];
  readonly multiplication?: Required<Region>;
  readonly caption: string;
}

function chartOf({ trace, cpu }: Recording, from: number, to: number): Chart {
  const { instructionSet } = CPUS[cpu];
  const all = lifetimesIn(trace, [...registerNames(instructionSet).keys()], { from, to });
  const isShown = (register: number): boolean =>
    instructionSet === 'avr' ||
    register < ARM_GENERAL_REGISTERS ||
    all.some((each) => each.register === register && each.name);
  const registers = [...registerNames(instructionSet).keys()].filter(isShown);
  const lifetimes = all.filter(({ register }) => registers.includes(register));
  const multiplication = trace.regions.find(
    (region): region is Required<Region> => region.start.position >= from && MULTIPLICATIONS.includes(region.kind),
  );
  if (!multiplication?.end || multiplication.end.position > to) {
    return { from, to, registers, lifetimes, caption: 'A bar runs from a write to the last read of that value.' };
  }
  const { start, end } = multiplication;
  const peak = peakRegisters(all, trace.steps, start.position, end.position);
  const cycles = end.cycle - start.cycle;
  // The papers count the splitting as part of a multiplication.
  const split = trace.regions.find(({ kind, start }) => kind === 'split' && start.position >= from);
  const remark =
    split?.end && split.end.position <= start.position
      ? ` With the splitting into halves, it takes ${cycles + split.end.cycle - split.start.cycle}.`
      : '';
  const caption = `The multiplication takes ${countOf(cycles, 'cycle')} and up to ${countOf(peak, 'register')}.${remark}`;
  return { from, to, registers, lifetimes, multiplication, caption };
}

function Drawing({
  side: { recording, position },
  onSeek,
  chart,
  width,
}: PictureProps & { readonly chart: Chart; readonly width: number }): React.JSX.Element {
  const { from, to, registers, lifetimes, multiplication } = chart;
  const { steps } = recording.trace;
  const { cycles } = steps;
  const { instructionSet, registerBits } = CPUS[recording.cpu];
  const isBytes = registerBits === 8;
  const firstCycle = cycles[from]!;
  const span = Math.max(useContext(CycleSpanContext), cycles[to]! - firstCycle);
  const geometry = useMemo(
    () => ({
      x: scaleLinear([firstCycle, firstCycle + span], [MARGIN.left, width - MARGIN.right]),
      registers,
      rowPixels: isBytes ? 7 : 15,
    }),
    [firstCycle, span, width, registers, isBytes],
  );
  const { x, rowPixels } = geometry;
  const bottom = MARGIN.top + registers.length * rowPixels;

  return (
    <svg
      className="lifetimes"
      width={width}
      height={bottom + MARGIN.bottom}
      role="img"
      aria-label="When each register is in use"
      onClick={(event) => onSeek(clamp(positionUnder(event, x, steps), from, to))}
    >
      {multiplication && (
        <g className="region" transform={`translate(${x(multiplication.start.cycle)})`}>
          <rect width={x(multiplication.end.cycle) - x(multiplication.start.cycle)} height={bottom} rx={4} />
          <text x={5} y={9}>
            multiplication
          </text>
        </g>
      )}
      {registers
        .filter((register) => !isBytes || register % 4 === 0)
        .map((register) => (
          <text key={register} className="row-name" x={MARGIN.left - 6} y={topOf(geometry, register) + rowPixels / 2}>
            {registerNames(instructionSet)[register]}
          </text>
        ))}
      <Bars geometry={geometry} lifetimes={lifetimes} joinsRegisters={isBytes} />
      <CycleAxis x={x} now={cycles[position]!} top={MARGIN.top} bottom={bottom} />
    </svg>
  );
}

/** Registers against cycles: a bar runs from the instruction that writes a value to the last one that reads it. */
export function LifetimeChart(props: PictureProps): React.JSX.Element {
  const { recording, position } = props.side;
  const { from, to } = windowAround(recording.trace, position);
  const chart = useMemo(() => chartOf(recording, from, to), [recording, from, to]);
  return (
    <Figure title="Registers in use, by cycle" caption={chart.caption}>
      {(width) => <Drawing {...props} chart={chart} width={width} />}
    </Figure>
  );
}
