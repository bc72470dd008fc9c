import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { memo, useContext, useMemo } from 'react';
import { valuesIn, type Data, type Recording, type TracedValue } from '../../../library/index.ts';
import { ExplorerContext } from '../../explorer/explorer-context.ts';
import { countOf, decimal } from '../../numbers.tsx';
import type { Sample } from '../../runner/machines.ts';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { clamp } from '../layout.ts';
import { sitesOf } from '../multiplication/methods.ts';
import { inModuli, multipleLabel } from '../multiplication/terms.ts';
import { useRovingFocus } from '../use-roving-focus.ts';
import { KINDS, RUNS_PER_KIND } from './draws.ts';
import { exampleOf, resultOf, spreadOf, type Interval, type Spread } from './histograms.ts';
import { Pending, useSurvey } from './survey-figure.tsx';

const TITLE = 'Results against their bound';
const [TOP, BASE, HEIGHT] = [22, 170, 222];
/** In units of q, beyond the bounds. */
const MARGIN = 0.3;
const EXTREME_PIXELS = 104;

const resultIn = (recording: Recording): TracedValue | undefined =>
  sitesOf(recording)
    .flatMap(({ index }) => valuesIn(recording.trace, index))
    .findLast(({ name }) => name === 'result');

function promiseOf(recording: Recording, q: number): Interval {
  const { low = -q, high = q } = resultIn(recording)?.bounds ?? {};
  return [Number(low), Number(high)];
}

/** It covers every machine's bound, so that two side by side share a scale. */
function domainOf(recordings: readonly Recording[], q: number): Interval {
  const ends = recordings.flatMap((recording) => promiseOf(recording, q));
  return [Math.min(...ends) - MARGIN * q, Math.max(...ends) + MARGIN * q];
}

interface SpreadProps {
  readonly spread: Spread;
  readonly q: number;
  readonly low: number;
  readonly high: number;
  readonly width: number;
  readonly onPick: (input: Data) => void;
}

const scaleOf = (low: number, high: number, width: number): ScaleLinear<number, number> =>
  scaleLinear([low, high], [0, width]).clamp(true);

const sizeOf = (value: number | bigint, q: number): string => inModuli(BigInt(Math.ceil(Number(value))), BigInt(q));

const Bars = memo(function Bars({ spread: { bars, barWidth }, q, low, high, width, onPick }: SpreadProps) {
  const x = scaleOf(low, high, width);
  const { groupProps, targetProps } = useRovingFocus(bars);
  const tallest = Math.max(...bars.map(({ samples }) => samples.length));
  const pixels = x(low + barWidth);
  return (
    <g data-role="result" {...groupProps}>
      {bars.map((bar) => {
        const { correct, inputs } = exampleOf(bar);
        const [left, height] = [x(bar.from - 0.5), Math.max((bar.samples.length / tallest) * (BASE - TOP - 22), 2)];
        const label = `${countOf(bar.samples.length, 'result')} from ${sizeOf(bar.from, q)}${correct ? '' : ', some wrong'}. Load one.`;
        return (
          <SeekTarget
            key={bar.from}
            className={correct ? 'column' : 'column wrong'}
            label={label}
            onSeek={() => onPick(inputs)}
            {...targetProps(bar)}
          >
            <rect className="target" x={left} y={TOP} width={pixels} height={BASE - TOP} />
            <rect x={left + 0.5} y={BASE - height} width={Math.max(pixels - 1, 1)} height={height} rx={1} />
            {!correct && (
              <text className="axis" x={left + pixels / 2} y={BASE - height - 7}>
                ✗
              </text>
            )}
          </SeekTarget>
        );
      })}
    </g>
  );
});

function Extremes({ spread: { lowest, highest }, q, low, high, width, onPick }: SpreadProps): React.JSX.Element[] {
  const x = scaleOf(low, high, width);
  const flag = (name: string, sample: Sample, left: number): React.JSX.Element => (
    <SeekTarget
      key={name}
      className="extreme"
      data-role="result"
      label={`The ${name} result. Load its operands.`}
      onSeek={() => onPick(sample.inputs)}
    >
      <path d={`M${x(resultOf(sample))} ${BASE}v5m0 17v6`} />
      <rect x={left} y={BASE + 28} width={EXTREME_PIXELS} height={20} rx={5} />
      <text
        x={left + EXTREME_PIXELS / 2}
        y={BASE + 38}
      >{`${name} ${Math.abs(resultOf(sample)) < 100 * q ? sizeOf(resultOf(sample), q) : 'far out'}`}</text>
    </SeekTarget>
  );
  const centred = (sample: Sample): number => x(resultOf(sample)) - EXTREME_PIXELS / 2;
  const first = clamp(centred(lowest), 0, width - 2 * EXTREME_PIXELS - 4);
  const second = clamp(centred(highest), first + EXTREME_PIXELS + 4, width - EXTREME_PIXELS);
  return [flag('lowest', lowest, first), flag('highest', highest, second)];
}

function Axis({ q, low, high, width, bounds }: SpreadProps & Pick<TracedValue, 'bounds'>): React.JSX.Element {
  const x = scaleOf(low, high, width);
  const counts = scaleLinear([low / q, high / q], [0, 1])
    .ticks(Math.min((2 * (high - low)) / q, 4))
    .filter((count) => Number.isInteger(count) || Math.abs(count) === 0.5);
  const [from = 0, to = 0] = bounds ? [bounds.low, bounds.high].map((end, side) => x(Number(end) + side - 0.5)) : [];
  return (
    <>
      {bounds && (
        <g className="bound" data-role="result">
          <rect x={from} y={TOP} width={to - from} height={BASE - TOP} />
          <path d={`M${from} ${TOP}V${BASE}M${to} ${TOP}V${BASE}`} />
          <text className="axis" x={Math.max(from, 38)} y={10}>{`bound ${sizeOf(bounds.low, q)}`}</text>
          <text className="axis" x={Math.min(to, width - 36)} y={10}>{`bound ${sizeOf(bounds.high, q)}`}</text>
        </g>
      )}
      <path className="rule" d={`M0 ${BASE}H${width}${counts.map((count) => `M${x(count * q)} ${BASE}v5`).join('')}`} />
      {counts.map((count) => (
        <text key={count} className="axis" x={x(count * q)} y={BASE + 14}>
          {multipleLabel(count, 'q')}
        </text>
      ))}
    </>
  );
}

/** Where thousands of real results fall, against the range that the kernel promises. */
export default function ErrorPicture({ side: { recording, position } }: PictureProps): React.JSX.Element {
  const { sides, onPickInputs } = useContext(ExplorerContext)!;
  const { value: samples, problem } = useSurvey(recording);
  const q = recording.modulus!;
  const [low, high] = domainOf(
    sides.map((side) => side.recording),
    q,
  );
  const [least, most] = promiseOf(recording, q);
  const spread = useMemo(
    () => samples && spreadOf(samples, q, [least, most], [low, high]),
    [samples, q, least, most, low, high],
  );
  if (!spread) return <Pending title={TITLE} height={HEIGHT} problem={problem} />;

  const result = resultIn(recording)!;
  const verdict =
    spread.wrong > 0 ? (
      <span className="problem">{decimal(spread.wrong)} are wrong or out of range.</span>
    ) : (
      'All are right.'
    );
  const caption = (
    <>
      {decimal(KINDS.length * RUNS_PER_KIND)} runs, with <var>a</var> uniform, near a limit, half zero or tiny, gave{' '}
      {sizeOf(resultOf(spread.lowest), q)} to {sizeOf(resultOf(spread.highest), q)}. {verdict} Choose a bar or an
      extreme to load its operands.
    </>
  );
  return (
    <Figure title={TITLE} caption={caption}>
      {(width) => {
        const props = { spread, q, low, high, width, onPick: onPickInputs };
        const now = scaleOf(low, high, width)(Number(result.value));
        return (
          <svg className="survey" width={width} height={HEIGHT} role="group" aria-label={TITLE}>
            <Axis {...props} bounds={result.bounds} />
            <Bars {...props} />
            <Extremes {...props} />
            {result.position <= position && (
              <g className="this-run">
                <line className="now" x1={now} x2={now} y1={TOP + 17} y2={BASE} />
                <text x={clamp(now, 22, width - 22)} y={TOP + 9}>
                  this run
                </text>
              </g>
            )}
          </svg>
        );
      }}
    </Figure>
  );
}
