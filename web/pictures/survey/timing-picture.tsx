import { memo, useContext, useMemo } from 'react';
import type { Data } from '../../../library/index.ts';
import { ExplorerContext } from '../../explorer/explorer-context.ts';
import { countOf, decimal } from '../../numbers.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { useRovingFocus } from '../use-roving-focus.ts';
import { KINDS, RUNS_PER_KIND } from './draws.ts';
import { exampleOf, timingsOf, type Bar } from './histograms.ts';
import { Pending, useSurvey } from './survey-figure.tsx';

const TITLE = 'Time by kind of operand';
const ROW_PIXELS = 38;
const TALLEST = 22;
const NAME_PIXELS = 112;
const TOP = 12;
const BASE = TOP + KINDS.length * ROW_PIXELS;
const HEIGHT = BASE + 22;
const FEWEST_COLUMNS = 7;
const LABEL_PIXELS = 22;

interface Columns {
  readonly first: number;
  readonly count: number;
  readonly width: number;
}

const pitchOf = ({ count, width }: Columns): number => (width - NAME_PIXELS) / count;
const middleOf = (cycles: number, columns: Columns): number =>
  NAME_PIXELS + (cycles - columns.first + 0.5) * pitchOf(columns);

interface HistogramsProps extends Columns {
  readonly timings: readonly (readonly Bar[])[];
  readonly onPick: (input: Data) => void;
}

const Histograms = memo(function Histograms({ timings, onPick, ...columns }: HistogramsProps) {
  const { groupProps, targetProps } = useRovingFocus(timings.flat());
  const pitch = pitchOf(columns);
  const barPixels = Math.max(Math.min(pitch - 3, 44), 1);
  const ticks = Array.from({ length: columns.count }, (_, index) => columns.first + index);
  return (
    <g data-role="operand" {...groupProps}>
      {timings.map((bars, row) => (
        <g key={row} className="kind" transform={`translate(0 ${TOP + (row + 1) * ROW_PIXELS})`}>
          <text className="kind-name" y={-9}>
            {KINDS[row]}
          </text>
          <path className="baseline" d={`M0 0H${columns.width}`} />
          {bars.map((bar) => {
            const [x, height] = [
              middleOf(bar.from, columns),
              Math.max((bar.samples.length / RUNS_PER_KIND) * TALLEST, 2),
            ];
            const label = `${KINDS[row]}: ${decimal(bar.samples.length)} took ${bar.from}. Load one.`;
            return (
              <SeekTarget
                key={bar.from}
                className="column"
                label={label}
                onSeek={() => onPick(exampleOf(bar).inputs)}
                {...targetProps(bar)}
              >
                <rect className="target" x={x - pitch / 2} y={-ROW_PIXELS} width={pitch} height={ROW_PIXELS} />
                <rect x={x - barPixels / 2} y={-height} width={barPixels} height={height} rx={1.5} />
                {pitch >= LABEL_PIXELS && (
                  <text className="axis" x={x} y={-height - 7}>
                    {bar.samples.length}
                  </text>
                )}
              </SeekTarget>
            );
          })}
        </g>
      ))}
      <text className="kind-name muted" y={BASE + 12}>
        cycles for the call
      </text>
      {ticks
        .filter((cycles) => cycles % Math.ceil(LABEL_PIXELS / pitch) === 0)
        .map((cycles) => (
          <text key={cycles} className="tick" x={middleOf(cycles, columns)} y={BASE + 12}>
            {cycles}
          </text>
        ))}
    </g>
  );
});

/** A histogram of cycles for each kind of operand. Where they differ, the kernel leaks. */
export default function TimingPicture({ side: { recording } }: PictureProps): React.JSX.Element {
  const { onPickInputs } = useContext(ExplorerContext)!;
  const { value: samples, problem } = useSurvey(recording);
  const timings = useMemo(() => samples && timingsOf(samples), [samples]);
  if (!timings) return <Pending title={TITLE} height={HEIGHT} problem={problem} />;

  const cycles = [...timings.flat().map(({ from }) => from), recording.end.cycle];
  const [least, most] = [Math.min(...cycles), Math.max(...cycles)];
  const count = Math.max(most - least + 1, FEWEST_COLUMNS);
  const first = least - Math.floor((count - (most - least + 1)) / 2);
  const [secret, ...others] = recording.inputDescriptions.map(({ name }) => name);
  const verdict =
    least === most
      ? `All took ${countOf(least, 'cycle')}.`
      : `They took ${least} to ${most} cycles, so the time tells of the operands.`;
  const caption = `${RUNS_PER_KIND} seeded runs for each kind of ${secret}${others.length > 0 ? `, with ${others.join(' and ')} uniform` : ''}. ${verdict} Choose a bar to load its operands.`;
  return (
    <Figure title={TITLE} caption={caption}>
      {(width) => {
        const columns = { first, count, width };
        const [now, pitch] = [middleOf(recording.end.cycle, columns), Math.min(pitchOf(columns), 56)];
        return (
          <svg className="survey" width={width} height={HEIGHT} role="group" aria-label={TITLE}>
            <g className="this-run">
              <rect x={now - pitch / 2} y={TOP} width={pitch} height={HEIGHT - TOP} rx={5} />
              <text x={Math.min(now, width - 22)} y={4}>
                this run
              </text>
            </g>
            <Histograms timings={timings} onPick={onPickInputs} {...columns} />
          </svg>
        );
      }}
    </Figure>
  );
}
