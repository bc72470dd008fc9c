import { memo, useMemo } from 'react';
import { countUpTo } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { decimal } from '../../numbers.tsx';
import { SeekTarget, type PictureProps } from '../figure.tsx';
import type { Generation, Sample } from './growth.ts';
import { studyAt, type Study } from './study.ts';
import { TransformFigure } from './transform-figure.tsx';

const LEFT = 54;
const RIGHT = 70;
const TOP = 40;
const ROW_PIXELS = 48;
const ROW_GAP = 14;
/** The axis starts this many bits below the modulus. Smaller values lie on its left edge. */
const BITS_BELOW = 4;

interface Limits {
  /** The largest sizes that the contract allows. */
  readonly entry?: number;
  readonly exit?: number;
  /** Of a coefficient in memory, and in the registers that compute it. */
  readonly storedBits: number;
  readonly computedBits: number;
}

function limitsOf({ array, butterflies }: Study): Limits {
  const [entry, exit] = [array?.contract?.entry, array?.contract?.exit].map(
    (bounds) => bounds && Math.max(-Number(bounds.low), Number(bounds.high)),
  );
  const computedBits = butterflies[0]!.values.get('top_out')?.type.bits ?? 32;
  return { entry, exit, computedBits, storedBits: array?.type.bits ?? computedBits };
}

/** In multiples of q where that is known. */
function sizeOf({ modulus }: Study, value: number): string {
  const size = Math.abs(value);
  return modulus
    ? `${size < 1000 * modulus ? Number((size / modulus).toPrecision(3)) : decimal(Math.round(size / modulus))} q`
    : decimal(size);
}

/** A logarithmic axis of sizes. */
interface Axis {
  readonly x: (value: number) => number;
  readonly ticks: readonly number[];
}

function axisOf({ modulus, generations }: Study, { storedBits }: Limits, width: number): Axis {
  const largest = Math.max(...generations.map(({ samples }) => Math.abs(samples.at(-1)?.peak.value ?? 0)));
  const high = Math.max(storedBits - 1, Math.ceil(Math.log2(largest + 1)));
  const low = Math.max(Math.floor(Math.log2(modulus ?? 1)) - BITS_BELOW, 0);
  const bitPixels = (width - LEFT - RIGHT) / (high - low);
  const step = Math.ceil(28 / bitPixels);
  return {
    x: (value) => LEFT + Math.max(Math.log2(Math.abs(value)) - low, 0) * bitPixels,
    ticks: Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, tick) => high - tick * step),
  };
}

interface RowProps extends Pick<PictureProps, 'onSeek'> {
  readonly study: Study;
  readonly axis: Axis;
  readonly generation: Generation;
  readonly row: number;
  readonly knownCount: number;
  readonly width: number;
}

const Row = memo(function Row({
  study,
  axis,
  generation: { name, samples },
  row,
  knownCount,
  width,
  onSeek,
}: RowProps) {
  const format = useFormat();
  const dots = useMemo(() => {
    const y = (wire: number): number => ((wire + 0.5) / study.size) * (ROW_PIXELS - ROW_GAP) + ROW_GAP / 2;
    return samples.map(({ wire, value }) => `M${axis.x(value).toFixed(1)} ${y(wire).toFixed(1)}h0`);
  }, [study, axis, samples]);
  const peak = samples[knownCount - 1]?.peak;
  const isLast = row === study.generations.length - 1;
  return (
    <SeekTarget
      className="generation"
      data-role={isLast ? 'result' : 'operand'}
      data-peak={peak?.value}
      transform={`translate(0 ${TOP + row * ROW_PIXELS})`}
      label={`${name}: ${peak ? `the largest so far is ${format(peak.value)}` : 'not reached'}. Go to its last value.`}
      onSeek={() => onSeek(samples.at(-1)?.position ?? 0)}
    >
      <rect className="target" width={width} height={ROW_PIXELS} />
      <text className="name" y={ROW_PIXELS / 2}>
        {name}
      </text>
      <path
        className="done dots"
        style={{ strokeWidth: study.size > 16 ? 2.2 : 6 }}
        d={dots.slice(0, knownCount).join('')}
      />
      {peak && <path className="peak" d={`M${axis.x(peak.value)} ${ROW_GAP / 2}v${ROW_PIXELS - ROW_GAP}`} />}
      <text className="amount" x={width} y={ROW_PIXELS / 2}>
        {peak ? sizeOf(study, peak.value) : '…'}
      </text>
    </SeekTarget>
  );
});

interface GuidesProps extends Pick<RowProps, 'study' | 'axis' | 'width'> {
  readonly limits: Limits;
}

/** The axis, the modulus, the contract's bounds, and what does not fit a word. */
const Guides = memo(function Guides({
  study,
  limits: { entry, exit, storedBits },
  axis: { x, ticks },
  width,
}: GuidesProps) {
  const rows = study.generations.length;
  const bottom = TOP + rows * ROW_PIXELS;
  const wordX = x(2 ** (storedBits - 1));
  const bound = (size: number, row: number): string =>
    `M${x(size) - 5} ${TOP + row * ROW_PIXELS + 3}h5v${ROW_PIXELS - 6}h-5`;
  const anchorAt = (at: number): 'start' | 'middle' | 'end' =>
    at < 125 ? 'start' : at > width - 125 ? 'end' : 'middle';
  return (
    <>
      {study.generations.map((_, row) => (
        <rect
          key={row}
          className="band"
          x={LEFT - 4}
          y={TOP + row * ROW_PIXELS + 3}
          width={width - RIGHT - LEFT + 8}
          height={ROW_PIXELS - 6}
          rx={4}
        />
      ))}
      {study.modulus && (
        <g data-role="modulus">
          <path className="guide" d={`M${x(study.modulus)} ${TOP - 4}V${bottom}`} />
          <text className="axis" x={x(study.modulus)} y={TOP - 12}>
            q
          </text>
        </g>
      )}
      <path className="word" d={`M${wordX} ${TOP - 20}V${bottom}`} />
      <text className="limit" x={wordX + 2} y={TOP - 30} textAnchor="end">
        the most that {storedBits} signed bits hold
      </text>
      <text className="note" x={width} y={TOP - 8} textAnchor="end">
        largest
      </text>
      {entry !== undefined && <path className="bound" d={bound(entry, 0)} />}
      {exit !== undefined && (
        <>
          <path className="bound projected" d={`M${x(exit)} ${TOP + 3}V${bottom}`} />
          <path className="bound" d={`${bound(exit, rows - 1)}m5 0v26`} />
          <text className="limit" x={x(exit)} y={bottom + 33} textAnchor={anchorAt(x(exit))}>
            the contract’s bound on the output, {sizeOf(study, exit)}
          </text>
        </>
      )}
      {ticks.map((bits) => (
        <text key={bits} className="axis tick" x={x(2 ** bits)} y={bottom + 12}>
          2
          <tspan className="exponent" dy={-4}>
            {bits}
          </tspan>
        </text>
      ))}
    </>
  );
});

interface DrawingProps extends Pick<RowProps, 'study' | 'width' | 'onSeek'> {
  readonly knownCounts: readonly number[];
}

function Drawing({ study, knownCounts, width, onSeek }: DrawingProps): React.JSX.Element {
  const limits = useMemo(() => limitsOf(study), [study]);
  const axis = useMemo(() => axisOf(study, limits, width), [study, limits, width]);
  const height = TOP + study.generations.length * ROW_PIXELS + 42;
  return (
    <svg className="growth" width={width} height={height} role="group" aria-label="Sizes by layer">
      <Guides {...{ study, limits, axis, width }} />
      {study.generations.map((generation, row) => (
        <Row key={row} {...{ study, axis, generation, row, width, onSeek }} knownCount={knownCounts[row]!} />
      ))}
    </svg>
  );
}

function verdictOn(study: Study, peaks: readonly (Sample['peak'] | undefined)[]): string {
  const { exit, storedBits, computedBits } = limitsOf(study);
  const sizes = peaks.map((peak) => Math.abs(peak?.value ?? 0));
  const largest = Math.max(...sizes);
  const bits = Math.ceil(Math.log2(largest + 1)) + 1;
  const word = bits > storedBits ? `a register’s ${computedBits}` : storedBits;
  const breach = exit !== undefined && sizes.at(-1)! > exit ? ' The output breaks the contract’s bound.' : '';
  return `The largest so far is ${sizeOf(study, largest)}, and takes ${bits} of ${word} bits.${breach}`;
}

/** The size of every coefficient after each layer, against the contract's bounds and the word. */
export default function GrowthPicture({ side: { recording, position }, onSeek }: PictureProps): React.JSX.Element {
  const { study } = studyAt(recording, position);
  const knownCounts = study.generations.map(({ samples }) => countUpTo(samples, position, (each) => each.position));
  const peaks = study.generations.map(({ samples }, row) => samples[knownCounts[row]! - 1]?.peak);
  return (
    <TransformFigure
      study={study}
      onSeek={onSeek}
      title="How the coefficients grow"
      caption={`Each dot is the size of one${study.modulus ? `, and q is ${decimal(study.modulus)}` : ''}. ${verdictOn(study, peaks)}`}
    >
      {(width) => <Drawing {...{ study, knownCounts, width, onSeek }} />}
    </TransformFigure>
  );
}
