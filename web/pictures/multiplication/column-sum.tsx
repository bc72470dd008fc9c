import type { ReactNode } from 'react';
import { SeekTarget } from '../figure.tsx';
import type { Field, Row } from './columns.ts';
import { stateOf } from './multiplication-figure.tsx';
import type { Term } from './terms.ts';

export const HEADING_PIXELS = 22;
export const DIGITS_HEIGHT = 24;
/** Above the last row, for the line under the sum. */
export const RULE_PIXELS = 8;
const WORD_GAP = 10;
const WIDEST_DIGIT = 26;

/** Hexadecimal, unless the word is too short or odd for it. */
export const digitBitsOf = (wordBits: number): number => (wordBits % 8 === 0 ? 4 : 1);

export interface ColumnsGeometry {
  readonly digitBits: number;
  readonly digitPixels: number;
  /** Of the low word's right edge, the gap between the words, and the high word's left edge. */
  readonly right: number;
  readonly middle: number;
  readonly left: number;
  readonly wordBits: number;
}

/** Two words across, centred in what the margins leave. */
export function columnsIn(width: number, wordBits: number, margins: readonly [number, number]): ColumnsGeometry {
  const digitBits = digitBitsOf(wordBits);
  const room = width - margins[0] - margins[1];
  const digitPixels = Math.min(((room - WORD_GAP) * digitBits) / (2 * wordBits), WIDEST_DIGIT);
  const [middle, reach] = [margins[0] + room / 2, (digitPixels * wordBits) / digitBits + WORD_GAP / 2];
  return { digitBits, digitPixels, wordBits, middle, left: middle - reach, right: middle + reach };
}

interface DigitsProps {
  readonly field: Field;
  readonly geometry: ColumnsGeometry;
  readonly position: number;
  readonly isWrong: boolean;
}

function Digits({ field, geometry, position, isWrong }: DigitsProps): React.JSX.Element {
  const { digitBits, digitPixels, right, wordBits } = geometry;
  const count = field.bits / digitBits;
  const x = right - (field.from >= wordBits ? WORD_GAP : 0) - (field.from / digitBits + count) * digitPixels;
  const digits = BigInt.asUintN(field.bits, field.value)
    .toString(2 ** digitBits)
    .padStart(count, '0');
  const isKnown = field.position <= position;
  return (
    <g className={`tile subject ${stateOf(isKnown, isWrong && isKnown)} ${field.style ?? ''}`} data-role={field.role}>
      <rect x={x} width={count * digitPixels} height={DIGITS_HEIGHT} rx={5} />
      <text
        className="digits"
        x={Array.from(digits, (_, index) => x + (index + 0.5) * digitPixels).join(' ')}
        y={DIGITS_HEIGHT / 2}
        style={{ fontSize: Math.min(digitPixels * 1.1, 15) }}
      >
        {isKnown ? digits : (field.style === 'extension' ? '' : '·').repeat(count)}
      </text>
    </g>
  );
}

interface ColumnSumProps {
  /** The last is the sum of the others. */
  readonly rows: readonly Row[];
  readonly headings: readonly [high: string, low: string];
  readonly geometry: ColumnsGeometry;
  readonly rowPixels: number;
  readonly position: number;
  readonly wrong?: Term;
  readonly onSeek: (position: number) => void;
  /** Drawn with a row, once it is known. */
  readonly note: (row: Row) => ReactNode;
}

export function ColumnSum(props: ColumnSumProps): React.JSX.Element {
  const { rows, headings, geometry, rowPixels, position, wrong, onSeek, note } = props;
  const { left, middle, right } = geometry;
  const sumY = HEADING_PIXELS + (rows.length - 1) * rowPixels + RULE_PIXELS;
  return (
    <>
      {[left, right].map((edge, index) => (
        <text key={index} className="axis" x={(edge + middle) / 2} y={8}>
          {headings[index]}
        </text>
      ))}
      <path className="guide" d={`M${middle} 0V${sumY + DIGITS_HEIGHT}`} />
      <path className="rule" d={`M${left} ${sumY - 7}H${right}`} />
      {rows.map((row, index) => {
        const isWrong = wrong !== undefined && row.sources.includes(wrong);
        return (
          <SeekTarget
            key={index}
            data-term={row.label}
            transform={`translate(0 ${index < rows.length - 1 ? HEADING_PIXELS + index * rowPixels : sumY})`}
            label={`${row.label}: go to where it is known`}
            onSeek={() => onSeek(row.term.position)}
          >
            <text className="row-label" x={left - 8} y={DIGITS_HEIGHT / 2}>
              {isWrong ? `✗ ${row.label}` : row.label}
            </text>
            {row.fields.map((field, slot) => (
              <Digits key={slot} field={field} geometry={geometry} position={position} isWrong={isWrong} />
            ))}
            {row.term.position <= position && note(row)}
          </SeekTarget>
        );
      })}
    </>
  );
}
