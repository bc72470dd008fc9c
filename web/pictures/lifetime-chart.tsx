import { scaleLinear } from 'd3-scale';
import { memo, useMemo } from 'react';
import {
  CPUS,
  describeQuantity,
  lifetimesIn,
  registerNames,
  type Lifetime,
  type Recording,
  type Region,
} from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { peakRegisters, wordsOf } from './lifetime-layout.ts';
import { useWidth } from './use-width.ts';
import './lifetime-chart.css';

interface LifetimeChartProps {
  readonly recording: Recording;
  /** The positions to show. */
  readonly from: number;
  readonly to: number;
  /** The cycles across the chart, if more than the window's, so that two charts can share a scale. */
  readonly cycleSpan?: number;
  readonly position: number;
  readonly onSeek: (position: number) => void;
}

const MARGIN = { left: 30, right: 12, top: 18, bottom: 20 };
const LABEL_CHARACTER_PIXELS = 5.6;
const LABEL_HEIGHT_PIXELS = 11;
const TICK_PIXELS = 80;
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
  const gap = joinsRegisters ? 0 : 1;
  return (
    <>
      {lifetimes.map(({ register, name, start, end }, index) => (
        <rect
          key={index}
          className={name ? 'bar' : 'bar unnamed'}
          data-role={name && describeQuantity(name).role}
          x={x(start.cycle) + 0.5}
          width={Math.max(x(end.cycle) - x(start.cycle) - 1, 1)}
          y={topOf(geometry, register) + (name ? gap : rowPixels / 2 - 1)}
          height={name ? rowPixels - 2 * gap : 2}
          rx={2 * gap}
        >
          <title>{name ? describeQuantity(name).label : 'unnamed'}</title>
        </rect>
      ))}
      {wordsOf(lifetimes, joinsRegisters).map(({ name, registers, start, end }, index) => {
        const { label, short = label } = describeQuantity(name);
        const text = [label, short].find((each) => each.length * LABEL_CHARACTER_PIXELS + 4 < x(end) - x(start));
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

function multiplicationIn({ trace }: Recording, from: number, to: number): Required<Region> | undefined {
  return trace.regions.find(
    (region): region is Required<Region> =>
      (region.kind === 'modmul' || region.kind === 'multiply') &&
      region.start.position >= from &&
      (region.end?.position ?? Infinity) <= to,
  );
}

/** Registers against cycles: a bar runs from the instruction that writes a value to the last one that reads it. */
export function LifetimeChart({
  recording,
  from,
  to,
  cycleSpan,
  position,
  onSeek,
}: LifetimeChartProps): React.JSX.Element {
  const { trace } = recording;
  const { cycles } = trace.steps;
  const { instructionSet, registerBits } = CPUS[recording.cpu];
  const names = registerNames(instructionSet);
  const isBytes = registerBits === 8;
  const [frame, width] = useWidth<HTMLDivElement>();

  const { lifetimes, geometry, multiplication, peak } = useMemo(() => {
    const all = lifetimesIn(trace, [...names.keys()], { from, to });
    const registers = [...names.keys()].filter(
      (register) =>
        isBytes || register < ARM_GENERAL_REGISTERS || all.some((each) => each.register === register && each.name),
    );
    const x = scaleLinear(
      [cycles[from]!, cycles[from]! + (cycleSpan ?? cycles[to]! - cycles[from]!)],
      [MARGIN.left, width - MARGIN.right],
    );
    const multiplication = multiplicationIn(recording, from, to);
    return {
      lifetimes: all.filter(({ register }) => registers.includes(register)),
      geometry: { x, registers, rowPixels: isBytes ? 7 : 15 },
      multiplication,
      peak:
        multiplication && peakRegisters(all, trace.steps, multiplication.start.position, multiplication.end.position),
    };
  }, [recording, trace, cycles, names, isBytes, from, to, cycleSpan, width]);

  const { x, registers, rowPixels } = geometry;
  const bottom = MARGIN.top + registers.length * rowPixels;
  const now = x(cycles[Math.min(Math.max(position, from), to)]!);
  const seekToPointer = ({ clientX, currentTarget }: React.MouseEvent): void => {
    const cycle = x.invert(clientX - currentTarget.getBoundingClientRect().left) + 0.5;
    onSeek(
      from +
        Math.max(
          cycles.subarray(from, to + 1).findLastIndex((each) => each <= cycle),
          0,
        ),
    );
  };
  const summary =
    multiplication &&
    `The multiplication takes ${countOf(multiplication.end.cycle - multiplication.start.cycle, 'cycle')} and up to ${countOf(peak!, 'register')}.`;

  return (
    <figure className="lifetimes">
      <figcaption>
        <strong>Registers in use, cycle by cycle.</strong> {summary}
      </figcaption>
      <div ref={frame}>
        {width > 0 && (
          <svg
            width={width}
            height={bottom + MARGIN.bottom}
            role="img"
            aria-label="When each register is in use"
            onClick={seekToPointer}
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
                <text
                  key={register}
                  className="axis register"
                  x={MARGIN.left - 6}
                  y={topOf(geometry, register) + rowPixels / 2}
                >
                  {names[register]}
                </text>
              ))}
            {x
              .ticks(width / TICK_PIXELS - 1)
              .filter(Number.isInteger)
              .map((cycle, index) => (
                <text key={index} className="axis" x={x(cycle)} y={bottom + 11}>
                  {decimal(cycle)}
                </text>
              ))}
            <Bars geometry={geometry} lifetimes={lifetimes} joinsRegisters={isBytes} />
            <line className="now" x1={now} x2={now} y1={MARGIN.top - 3} y2={bottom + 3} />
          </svg>
        )}
      </div>
    </figure>
  );
}
