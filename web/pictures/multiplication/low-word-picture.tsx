import type { PictureProps } from '../figure.tsx';
import { columnsIn, ColumnSum, digitBitsOf, DIGITS_HEIGHT, HEADING_PIXELS, RULE_PIXELS } from './column-sum.tsx';
import { lowWordRows } from './columns.ts';
import { MultiplicationFigure, Unexplained, useMultiplication, useWriteTerm } from './multiplication-figure.tsx';
import type { Multiplication } from './multiplication.ts';
import { firstWrong, powerOfTwo, termsIn } from './terms.ts';

const ROW_PIXELS = 52;
const MARGINS = [54, 4] as const;
const CHARACTER_PIXELS = 6;

/** A 128-bit number in decimal is wider than a phone. Its digits are in the row above anyway. */
const fitting = (note: string, pixels: number): string => (note.length * CHARACTER_PIXELS <= pixels ? note : '');

function captionOf({ p, k, sign, result, bits }: Multiplication & { method: 'montgomery' }, position: number): string {
  const digits = `The digits are ${digitBitsOf(bits) === 1 ? 'binary' : 'hexadecimal'}, in two’s complement.`;
  if (position < p.position) return `The product p will fill two words. ${digits}`;
  if (position < k.position) return `The low word of p is in the way of dividing by R = ${powerOfTwo(bits)}. ${digits}`;
  const how = sign > 0n ? 'add up to zero modulo R' : 'are equal';
  if (position < result.position) return `k is chosen so that the low words of p and k·q ${how}. ${digits}`;
  return `The low words ${how}, so the high word is the exact quotient by R. ${digits}`;
}

function lowWordNote({ p, k, q, sign, bits }: Multiplication & { method: 'montgomery' }): string {
  if (sign < 0n) return 'left uncomputed';
  const carry = (BigInt.asUintN(bits, p.value) + BigInt.asUintN(bits, k.value * q.value)) >> BigInt(bits);
  return `← carries ${carry}`;
}

/** Montgomery's sum in columns, where the low word cancels. */
export default function LowWordPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const [multiplication, write] = [useMultiplication(side), useWriteTerm()];
  if (multiplication?.method !== 'montgomery') return <Unexplained />;
  const { position } = side;
  const { k, q, equations, bits } = multiplication;
  const rows = lowWordRows(multiplication);
  const sources = rows.flatMap((row) => row.sources);
  const notes = rows.map(({ term }, index) =>
    index === 1 ? `${write(k)} · ${write(q)}` : `${term.symbol} = ${write(term)}`,
  );
  return (
    <MultiplicationFigure
      side={side}
      title="The low word cancels"
      caption={captionOf(multiplication, position)}
      wrong={firstWrong([...sources, ...termsIn(equations)], position)}
      height={() => HEADING_PIXELS + rows.length * ROW_PIXELS + RULE_PIXELS}
    >
      {(width) => {
        const geometry = columnsIn(width, bits, MARGINS);
        return (
          <ColumnSum
            rows={rows}
            headings={['high word', 'low word']}
            geometry={geometry}
            rowPixels={ROW_PIXELS}
            position={position}
            wrong={firstWrong(sources, position)}
            onSeek={onSeek}
            note={(row) => (
              <g transform={`translate(0 ${DIGITS_HEIGHT + 11})`}>
                <text className="purpose haloed note" x={geometry.left + 2}>
                  {fitting(notes[rows.indexOf(row)]!, width - geometry.left)}
                </text>
                {row === rows.at(-1) && (
                  <text className="purpose" x={geometry.middle + 7}>
                    {lowWordNote(multiplication)}
                  </text>
                )}
              </g>
            )}
          />
        );
      }}
    </MultiplicationFigure>
  );
}
