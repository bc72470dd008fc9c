import { memo } from 'react';
import { decimal } from '../../numbers.tsx';
import { SeekTarget, type PictureProps } from '../figure.tsx';
import { spentBy, type Pass } from './passes.ts';
import { studyAt } from './study.ts';
import { CHARACTER_PIXELS, moduloOf, TransformFigure } from './transform-figure.tsx';

const TOP = 30;
const ROW_PIXELS = 54;
const BAR_Y = 20;
const BAR_HEIGHT = 24;

const lengthOf = ({ start, end }: Pass): number => end.cycle - start.cycle;

interface BarProps extends Pick<PictureProps, 'onSeek'> {
  readonly pass: Pass;
  readonly row: number;
  /** Cycles spent so far. */
  readonly all: number;
  readonly multiplying: number;
  readonly pixelsPerCycle: number;
  readonly width: number;
}

const Bar = memo(function Bar({ pass, row, all, multiplying, pixelsPerCycle, width, onSeek }: BarProps) {
  const { name, butterflies, end } = pass;
  const isDone = all === lengthOf(pass);
  const each = isDone && butterflies.length > 0 ? `, ${(all / butterflies.length).toFixed(1)} a butterfly` : '';
  const part = (role: string, from: number, cycles: number): React.JSX.Element => (
    <g data-role={role} transform={`translate(${from * pixelsPerCycle} ${BAR_Y})`}>
      <rect className="spent" width={cycles * pixelsPerCycle} height={BAR_HEIGHT} rx={3} />
      <text x={6} y={BAR_HEIGHT / 2}>
        {decimal(cycles).length * CHARACTER_PIXELS + 10 < cycles * pixelsPerCycle && decimal(cycles)}
      </text>
    </g>
  );
  return (
    <SeekTarget
      className="pass"
      transform={`translate(0 ${TOP + row * ROW_PIXELS})`}
      label={`${name}: ${decimal(multiplying)} multiplying and ${decimal(all - multiplying)} on the rest. Go to its end.`}
      onSeek={() => onSeek(end.position)}
    >
      <rect className="target" width={width} height={ROW_PIXELS - 6} />
      <text y={9}>
        <tspan className="heading">{name}</tspan>
        <tspan className="note" dx={8}>
          {all > 0 && `${decimal(all)} cycles${each}`}
        </tspan>
      </text>
      <rect className="band" y={BAR_Y} width={lengthOf(pass) * pixelsPerCycle} height={BAR_HEIGHT} rx={3} />
      {part('product', 0, multiplying)}
      {part('operand', multiplying, all - multiplying)}
    </SeekTarget>
  );
});

function Key({ role, x, children }: { role: string; x: number; children: string }): React.JSX.Element {
  return (
    <g data-role={role} transform={`translate(${x} 4)`}>
      <rect className="spent" width={12} height={12} rx={3} />
      <text x={17} y={6}>
        {children}
      </text>
    </g>
  );
}

/** The cycles of each pass, with multiplication set against the rest. */
export default function CostPicture({ side: { recording, position }, onSeek }: PictureProps): React.JSX.Element {
  const { study } = studyAt(recording, position);
  const { passes } = study;
  const spent = passes.map((pass) => spentBy(pass, recording.trace.steps.cycles[position]!));
  const total = (part: 'all' | 'multiplying'): number => spent.reduce((sum, each) => sum + each[part], 0);
  const share = `${decimal(total('multiplying'))} of them (${Math.round((100 * total('multiplying')) / total('all'))}%)`;
  const caption =
    total('all') > 0
      ? `The passes${moduloOf(study)} have taken ${decimal(total('all'))} cycles so far, ${share} in multiplications.`
      : 'The bars fill as the code runs. Click one to go to its end.';
  return (
    <TransformFigure study={study} onSeek={onSeek} title="Where the time goes" caption={caption}>
      {(width) => (
        <svg
          className="cost"
          width={width}
          height={TOP + passes.length * ROW_PIXELS}
          role="group"
          aria-label="Time by pass"
        >
          <Key role="product" x={0}>
            multiplication
          </Key>
          <Key role="operand" x={104}>
            then the rest: sums, memory, loops
          </Key>
          {passes.map((pass, row) => (
            <Bar
              key={row}
              {...{ pass, row, width, onSeek }}
              {...spent[row]!}
              pixelsPerCycle={width / Math.max(...passes.map(lengthOf), 1)}
            />
          ))}
        </svg>
      )}
    </TransformFigure>
  );
}
