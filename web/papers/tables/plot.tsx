import { scaleLinear } from 'd3-scale';
import type { Figure as PublishedFigure } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure } from '../../pictures/figure.tsx';
import { distinct, inWords, varyingIn, type Aspect } from './grid.ts';
import type { Rows } from './use-rows.ts';

interface PlotProps {
  readonly title: string;
  readonly figures: readonly PublishedFigure[];
  readonly rows: Rows;
  readonly groupedBy: readonly Aspect[];
}

/** A group's heading has no figure. */
interface Line {
  readonly label: string;
  readonly figure?: PublishedFigure;
}

const BAR_PIXELS = 11;
const LINE_PIXELS = 17;
const AXIS_PIXELS = 20;
const CHARACTER_PIXELS = 6.4;
/** Below this, each label stands above its bar. */
const NARROWEST_BESIDE = 620;

function linesOf({ figures, groupedBy }: PlotProps): Line[] {
  const timed = figures.filter(({ unit, operation }) => unit === 'cycles' && !operation.endsWith('hashing'));
  const nameOf = (figure: PublishedFigure, aspects: readonly Aspect[]): string =>
    inWords(aspects.map((aspect) => figure[aspect]).join(', '));
  const others = varyingIn(timed).filter((aspect) => !groupedBy.includes(aspect));
  return distinct(timed.map((figure) => nameOf(figure, groupedBy))).flatMap((group) => [
    { label: group },
    ...timed.flatMap((figure) =>
      nameOf(figure, groupedBy) === group ? { label: nameOf(figure, others), figure } : [],
    ),
  ]);
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

function Bars({
  lines,
  rows,
  width,
}: {
  readonly lines: readonly Line[];
  readonly rows: Rows;
  readonly width: number;
}): React.JSX.Element {
  const isBeside = width >= NARROWEST_BESIDE;
  const left = isBeside ? 16 + CHARACTER_PIXELS * Math.max(...lines.map(({ label }) => label.length)) : 4;
  const sizes = lines.flatMap(({ figure }) => (figure ? [figure.published, rows.get(figure)?.measured ?? 0] : []));
  const x = scaleLinear([0, Math.max(...sizes)], [left, width - 16]);
  const heights = lines.map(({ figure }) => (figure && !isBeside ? 1.8 : figure ? 1 : 1.3) * LINE_PIXELS);
  const bottomOf = (index: number): number => heights.slice(0, index + 1).reduce((sum, each) => sum + each);
  const height = bottomOf(lines.length);
  return (
    <svg className="table-plot" width={width} height={height + AXIS_PIXELS} aria-hidden>
      {x.ticks(width / 110).map((tick) => (
        <g key={tick} transform={`translate(${x(tick)})`}>
          <path className="grid" d={`M0 0V${height}`} />
          <text className="axis" y={height + AXIS_PIXELS / 2}>
            {compact.format(tick)}
          </text>
        </g>
      ))}
      {lines.map(({ label, figure }, index) => {
        const measured = figure && rows.get(figure)?.measured;
        return (
          <g
            key={index}
            transform={`translate(0 ${bottomOf(index) - LINE_PIXELS / 2})`}
            data-role={figure?.ownWork ? 'operand' : 'modulus'}
          >
            <text
              className={figure ? undefined : 'heading'}
              x={figure ? 8 : 0}
              y={figure && !isBeside ? -BAR_PIXELS - 2 : 0}
            >
              {label}
            </text>
            {measured && (
              <rect x={left} y={-BAR_PIXELS / 2} width={x(measured) - left} height={BAR_PIXELS} rx={2}>
                <title>{decimal(measured)} cycles</title>
              </rect>
            )}
            {figure && <path className="mark" d={`M${x(figure.published)} -7v14`} />}
          </g>
        );
      })}
    </svg>
  );
}

export function Plot(props: PlotProps): React.JSX.Element {
  const caption =
    'Each bar is our count of cycles, and the upright mark is the published one. The paper’s own code is blue.';
  return (
    <Figure title={props.title} caption={caption}>
      {(width) => <Bars lines={linesOf(props)} rows={props.rows} width={width} />}
    </Figure>
  );
}
