import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { memo, useMemo } from 'react';
import type { PassedBuffer, Steps } from '../../../library/index.ts';
import { countOf, decimal } from '../../numbers.tsx';
import { Figure, type PictureProps } from '../figure.tsx';
import { CycleAxis, positionUnder } from '../marks.tsx';
import './access-chart.css';

const MARGIN = { left: 44, right: 16, bottom: 24 };
const TITLE_PIXELS = 22;
const CHART_PIXELS = 480;
const [LEAST_BAND_PIXELS, MOST_PIXELS_PER_BYTE] = [40, 6];
const MARK_PIXELS = 2;

const KINDS = [
  { sizes: 'loadedBytes', role: 'operand', name: 'loads' },
  { sizes: 'storedBytes', role: 'product', name: 'stores' },
] as const;

/** A buffer's stripe of the chart. `y` takes an address. */
interface Band extends PassedBuffer {
  readonly y: ScaleLinear<number, number>;
}

function bandsOf(buffers: readonly PassedBuffer[]): Band[] {
  let bottom = 0;
  return buffers.map((buffer) => {
    const fairShare = Math.min(CHART_PIXELS / buffers.length, buffer.bytes * MOST_PIXELS_PER_BYTE);
    const top = bottom + TITLE_PIXELS;
    bottom = top + Math.max(fairShare, LEAST_BAND_PIXELS);
    return { ...buffer, y: scaleLinear([buffer.address, buffer.address + buffer.bytes], [top, bottom]).clamp(true) };
  });
}

function bandAt(bands: readonly Band[], steps: Steps, step: number): Band | undefined {
  if (!steps.loadedBytes[step] && !steps.storedBytes[step]) return undefined;
  const accessed = steps.dataAddresses[step]!;
  return bands.find(({ address, bytes }) => accessed >= address && accessed < address + bytes);
}

interface MarksProps {
  readonly steps: Steps;
  readonly bands: readonly Band[];
  readonly x: ScaleLinear<number, number>;
}

/** One path for each kind, with marks that fall on the same pixels drawn once. */
const Marks = memo(function Marks({ steps, bands, x }: MarksProps) {
  const width = Math.max(Math.floor(x(1) - x(0)), MARK_PIXELS);
  return KINDS.map(({ sizes, role }) => {
    const marks = new Set<string>();
    for (const [step, bytes] of steps[sizes].entries()) {
      const band = bytes > 0 && bandAt(bands, steps, step);
      if (!band) continue;
      const [top, bottom] = [0, bytes].map((offset) => Math.round(band.y(steps.dataAddresses[step]! + offset)));
      const height = Math.max(bottom! - top!, MARK_PIXELS);
      marks.add(`M${Math.round(x(steps.cycles[step]!))} ${top}h${width}v${height}h${-width}z`);
    }
    return <path key={role} data-role={role} d={[...marks].join('')} />;
  });
});

function latestAccess(
  bands: readonly Band[],
  steps: Steps,
  position: number,
): { step: number; band: Band } | undefined {
  for (let step = position - 1; step >= 0; step--) {
    const band = bandAt(bands, steps, step);
    if (band) return { step, band };
  }
  return undefined;
}

function captionOf(bands: readonly Band[], steps: Steps, position: number): string {
  const latest = latestAccess(bands, steps, position);
  if (!latest) return 'No buffer has been touched yet.';
  const { step, band } = latest;
  const [verb, bytes] = steps.storedBytes[step]
    ? ['stored', steps.storedBytes[step]]
    : ['loaded', steps.loadedBytes[step]!];
  const offset = decimal(steps.dataAddresses[step]! - band.address);
  return `The latest ${verb} ${countOf(bytes, 'byte')} at offset ${offset} of argument ${band.argument + 1}.`;
}

function Drawing({
  side,
  onSeek,
  bands,
  width,
}: PictureProps & { bands: readonly Band[]; width: number }): React.JSX.Element {
  const { steps } = side.recording.trace;
  const { cycles } = steps;
  const x = useMemo(
    () => scaleLinear([cycles[0]!, cycles.at(-1)!], [MARGIN.left, width - MARGIN.right]),
    [cycles, width],
  );
  const bottom = bands.at(-1)!.y.range()[1]!;
  const latest = latestAccess(bands, steps, side.position);
  return (
    <svg
      className="accesses"
      width={width}
      height={bottom + MARGIN.bottom}
      role="img"
      aria-label="Where and when each buffer is loaded and stored"
      onClick={(event) => onSeek(positionUnder(event, x, steps))}
    >
      {bands.map(({ argument, address, bytes, y }) => (
        <g key={argument} transform={`translate(${MARGIN.left} ${y(address)})`}>
          <text y={-9}>{`Argument ${argument + 1}, ${countOf(bytes, 'byte')}`}</text>
          <rect className="band" width={width - MARGIN.left - MARGIN.right} height={y(address + bytes) - y(address)} />
          <text className="row-name" x={-5} y={5}>
            0
          </text>
          <text className="row-name" x={-5} y={y(address + bytes) - y(address) - 5}>
            {bytes}
          </text>
        </g>
      ))}
      {KINDS.map(({ role, name }, index) => (
        <g key={role} transform={`translate(${width - MARGIN.right - 104 + 56 * index} ${TITLE_PIXELS - 9})`}>
          <rect data-role={role} y={-4} width={8} height={8} />
          <text x={12}>{name}</text>
        </g>
      ))}
      <Marks steps={steps} bands={bands} x={x} />
      <CycleAxis x={x} now={cycles[side.position]!} top={TITLE_PIXELS} bottom={bottom} />
      {latest && (
        <circle
          className="latest"
          r={6}
          cx={x(cycles[latest.step]!)}
          cy={latest.band.y(steps.dataAddresses[latest.step]!)}
        />
      )}
    </svg>
  );
}

/** Offsets into each buffer against cycles. It needs no annotations, and the shape of a transform shows at once. */
export default function AccessChart(props: PictureProps): React.JSX.Element {
  const { recording, position } = props.side;
  const bands = useMemo(() => bandsOf(recording.buffers!.filter(({ bytes }) => bytes > 0)), [recording]);
  return (
    <Figure title="Buffer accesses, by cycle" caption={captionOf(bands, recording.trace.steps, position)}>
      {(width) => <Drawing {...props} bands={bands} width={width} />}
    </Figure>
  );
}
