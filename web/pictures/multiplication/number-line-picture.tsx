import { useMemo } from 'react';
import { SeekTarget, type PictureProps } from '../figure.tsx';
import { clamp } from '../layout.ts';
import {
  MultiplicationFigure,
  stateOf,
  Unexplained,
  useMultiplication,
  useWriteTerm,
} from './multiplication-figure.tsx';
import type { Multiplication } from './multiplication.ts';
import { linesOf, type Line, type Mark } from './number-line.ts';
import { firstWrong, inModuli, termsIn, twoPlaces, ratio, type Term } from './terms.ts';

/** From one line's axis to the next. */
const LINE_PIXELS = 98;
const TOP = 46;
const BOTTOM = 26;
const LABEL_ABOVE = -19;
const LABEL_BELOW = 34;
const CHARACTER_PIXELS = 6.9;

function captionOf(multiplication: Multiplication, position: number): string {
  const { modulus, result, bounds } = multiplication;
  const range = bounds
    ? `, where ${inModuli(bounds.low, modulus)} to ${inModuli(bounds.high, modulus)} is allowed`
    : '';
  const outcome = position >= result.position ? ` The result is ${inModuli(result.value, modulus)}${range}.` : '';
  switch (multiplication.method) {
    case 'barrett':
      return `a·b is ${twoPlaces(ratio(multiplication.exact, modulus))} times q. The estimate h picks a multiple near it, and the gap remains.${outcome}`;
    case 'folding':
      return `a·b is ${twoPlaces(ratio(multiplication.exact, modulus))} times q. Folding takes a multiple away without ever counting it.${outcome}`;
    case 'montgomery':
      return `The product moves by a multiple of q onto a multiple of R. Dividing by R then only changes the scale.${outcome}`;
    case 'plantard':
    case 'fraction':
      return `f lies as far along R as the result does along q.${outcome}`;
  }
}

interface Drawing {
  readonly width: number;
  readonly position: number;
  readonly wrong?: Term;
  readonly onSeek: (position: number) => void;
}

const pixels = (at: number, width: number): number => clamp(at, 0, 1) * width;

/** A mark with its label, which stays inside the picture. */
function Marker({ mark, y, drawing }: { mark: Mark; y: number; drawing: Drawing }): React.JSX.Element {
  const write = useWriteTerm();
  const { width, position, wrong, onSeek } = drawing;
  const { at, term, source, stride } = mark;
  const [isKnown, isWrong] = [term.position <= position, wrong !== undefined && source === wrong];
  const value = `${at < 0 ? '← ' : ''}${term.symbol} = ${write(term)}${at > 1 ? ' →' : ''}`;
  const text = isKnown ? `${isWrong ? '✗ ' : ''}${value}` : `${term.symbol} = ?`;
  const [x, half] = [pixels(at, width), (text.length * CHARACTER_PIXELS + 12) / 2];
  // Until the value is known, its label waits at the right-hand end and points nowhere.
  const middle = clamp(isKnown ? x : width, half, width - half);
  return (
    <SeekTarget
      className={`tile subject ${stateOf(isKnown, isWrong)}`}
      data-role={term.role}
      data-term={term.symbol}
      label={`${text}. Go to where it is known.`}
      onSeek={() => onSeek(term.position)}
    >
      <rect x={middle - half} y={y - 10} width={2 * half} height={20} rx={5} />
      <text className="value" x={middle} y={y}>
        {text}
      </text>
      {isKnown && stride && (
        <path className="stride" data-role={stride.role} d={`M${pixels(stride.from, width)} 0H${x}`} />
      )}
      {isKnown && <path className="stem" d={y < 0 ? `M${x} 0V-9` : `M${x} 0V6M${x} 20V24`} />}
      {isKnown && <circle cx={x} r={4.5} />}
    </SeekTarget>
  );
}

function NumberLine({ line, y, drawing }: { line: Line; y: number; drawing: Drawing }): React.JSX.Element {
  const { title, ticks, point, jump, allowed, beam } = line;
  const x = (at: number): number => pixels(at, drawing.width);
  return (
    <g transform={`translate(0 ${y})`}>
      {beam && beam[1] - beam[0] < 1 && (
        <path className="beam" d={`M${x(beam[0])} 0H${x(beam[1])}L${x(1)} ${LINE_PIXELS}H0Z`} />
      )}
      {beam && beam[1] - beam[0] === 1 && (
        <path className="guide" d={ticks.map(({ at }) => `M${x(at)} 22V${LINE_PIXELS - 6}`).join('')} />
      )}
      {allowed && (
        <rect
          className="allowed"
          data-role="result"
          x={x(allowed[0])}
          y={-5}
          width={x(allowed[1]) - x(allowed[0])}
          height={10}
          rx={2}
        />
      )}
      <text className="purpose haloed" y={-39}>
        {title}
      </text>
      <path className="rule" d={`M0 0H${x(1)}${ticks.map(({ at }) => `M${x(at)} -6v12`).join('')}`} />
      {ticks.map(({ at, label }, index) => (
        <text key={index} className="axis" x={x(at)} y={14}>
          {label}
        </text>
      ))}
      {jump && <Marker mark={jump} y={LABEL_BELOW} drawing={drawing} />}
      <Marker mark={point} y={LABEL_ABOVE} drawing={drawing} />
    </g>
  );
}

/** Where the product, the multiple of q and the remainder lie. */
export default function NumberLinePicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const multiplication = useMultiplication(side);
  const lines = useMemo(() => (multiplication ? linesOf(multiplication) : []), [multiplication]);
  if (!multiplication) return <Unexplained />;
  const { position } = side;
  const terms = termsIn(multiplication.equations);
  // The first wrong term may have no mark here. Then the first mark that it spoils stands for it.
  const marked = lines.flatMap(({ point, jump }) => [point.source ?? [], jump?.source ?? []].flat());
  return (
    <MultiplicationFigure
      side={side}
      title="On the number line"
      caption={captionOf(multiplication, position)}
      wrong={firstWrong(terms, position)}
      height={() => TOP + (lines.length - 1) * LINE_PIXELS + BOTTOM}
    >
      {(width) =>
        lines.map((line, index) => (
          <NumberLine
            key={index}
            line={line}
            y={TOP + index * LINE_PIXELS}
            drawing={{ width, position, wrong: firstWrong(marked, position), onSeek }}
          />
        ))
      }
    </MultiplicationFigure>
  );
}
