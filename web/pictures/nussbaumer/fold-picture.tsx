import { useMemo } from 'react';
import { useFormat } from '../../explorer/value-format.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { raised } from '../layout.ts';
import { Bars, largestOf, latestKnown } from './marks.tsx';
import { isUnfolding, wordOf, type Piece, type Word } from './pieces.ts';
import { usePieces } from './use-pieces.ts';

const NAME_PIXELS = 46;
const RIBBON_TOP = 20;
const RIBBON_PIXELS = 48;
const ROWS_TOP = RIBBON_TOP + RIBBON_PIXELS + 44;
const ROWS_HEIGHT = 400;
const HALF_GAP = 24;

const isFolding = (piece: Piece): boolean =>
  isUnfolding(piece) || (piece.kind === 'polynomial_butterfly' && piece.keys.layer === 0 && !piece.keys.inverse);

const rowOf = ({ keys }: Piece): number => keys.row ?? keys.index!;

interface Folding {
  readonly size: number;
  readonly polynomial: readonly Word[];
  /** Twice `size` of them. */
  readonly rows: readonly (readonly Word[])[];
}

/** Coefficient size·j + i lies at place j of row i. On the way back, row i + size joins it from one place earlier. */
function foldingOf(pieces: readonly Piece[]): Folding {
  const size = Math.sqrt(pieces.length);
  const isBack = isUnfolding(pieces[0]!);
  const polynomial: Word[] = [];
  const rows = Array.from({ length: 2 * size }, (): Word[] => []);
  for (const piece of pieces) {
    const [i, j] = [rowOf(piece), piece.keys.coefficient!];
    polynomial[size * j + i] = wordOf(piece, isBack ? 'result' : 'top');
    rows[i]![j] = wordOf(piece, 'top');
    rows[i + size]![isBack ? (j + size - 1) % size : j] = wordOf(piece, 'bottom');
  }
  return { size, polynomial, rows };
}

interface PartProps extends Folding, Pick<PictureProps, 'onSeek'> {
  readonly current: Piece;
  readonly position: number;
  readonly width: number;
}

const rowPixelsOf = (size: number): number => Math.min(ROWS_HEIGHT / (2 * size), 34);
const topOf = (row: number, size: number): number => ROWS_TOP + row * rowPixelsOf(size) + (row >= size ? HALF_GAP : 0);

/** The polynomial, with a line from each coefficient of the current row to its place. */
function Ribbon({ size, polynomial, current, position, width, onSeek }: PartProps): React.JSX.Element {
  const format = useFormat();
  const [i, j] = [rowOf(current), current.keys.coefficient!];
  const word = polynomial[size * j + i]!;
  const x = (place: number): number => ((size * place + i + 0.5) * width) / polynomial.length;
  const toRow = (place: number): string => `L${((place + 0.5) * width) / size} ${ROWS_TOP - 4}`;
  const lines = Array.from(
    { length: size },
    (_, place) => `M${x(place)} ${RIBBON_TOP + RIBBON_PIXELS + 2}${toRow(place)}`,
  );
  return (
    <>
      <text className="note" y={6}>
        {polynomial.length} coefficients; that of x{raised(size * j + i)} is{' '}
        <tspan data-word="coefficient">{word.position <= position ? format(word.value) : '…'}</tspan>
      </text>
      <g data-role={isUnfolding(current) ? 'result' : 'operand'} transform={`translate(0 ${RIBBON_TOP})`}>
        <Bars
          {...{ position, width }}
          words={polynomial}
          largest={largestOf(polynomial)}
          height={RIBBON_PIXELS}
          onPick={(n) => onSeek(polynomial[n]!.position)}
        />
      </g>
      <path className="turn" d={lines.join('')} />
      <path className="cursor" d={`M${x(j)} ${RIBBON_TOP - 4}v${RIBBON_PIXELS + 6}${toRow(j)}`} />
    </>
  );
}

function Rows({ size, rows, current, position, width, onSeek }: PartProps): React.JSX.Element {
  const largest = useMemo(() => largestOf(rows.flat()), [rows]);
  const [i, j, isBack] = [rowOf(current), current.keys.coefficient!, isUnfolding(current)];
  const [cell, height] = [width / size, rowPixelsOf(size) - 1.5];
  const cursor = (row: number, place: number): React.JSX.Element => (
    <rect className="cursor" x={place * cell} y={topOf(row, size)} width={cell} height={height} rx={3} />
  );
  return (
    <>
      <text className="note" y={topOf(size, size) - HALF_GAP / 2}>
        {isBack ? 'The upper half of the product' : 'Padding'}
      </text>
      {rows.map((words, row) => (
        <g key={row} data-role={isBack ? 'product' : 'operand'} transform={`translate(0 ${topOf(row, size)})`}>
          <SeekTarget
            label={`row ${row}`}
            tabIndex={row % 4 === 0 ? 0 : -1}
            onSeek={() => onSeek(latestKnown(words, Infinity))}
          >
            <text className={row === i ? 'strip-name lit' : 'note end'} x={-6} y={height / 2}>
              row {row}
            </text>
          </SeekTarget>
          <Bars {...{ words, position, largest, width, height }} onPick={(place) => onSeek(words[place]!.position)} />
        </g>
      ))}
      {cursor(i, j)}
      {isBack && cursor(i + size, (j + size - 1) % size)}
    </>
  );
}

/** One long polynomial as a square of short ones, padded with as many again; or the way back from those. */
export default function FoldPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { current, pieces } = usePieces(side, isFolding);
  const folding = useMemo(() => foldingOf(pieces), [pieces]);
  const { size } = folding;
  const [title, caption] = isUnfolding(current)
    ? [
        'Unfolding',
        `Row i + ${size} is rotated by one and added to row i. Place j of that, scaled down, is coefficient ${size}j + i.`,
      ]
    : [
        'Folding',
        `With y = x${raised(size)}, row i takes every ${size}th coefficient from the ith. ${size} rows of zeros leave room for the product.`,
      ];
  const part = { ...folding, current, position: side.position, onSeek };
  return (
    <Figure title={title} caption={<span className="steady">{caption}</span>}>
      {(width) => (
        <svg
          className="nussbaumer"
          width={width}
          height={topOf(2 * size, size)}
          role="group"
          aria-label="A polynomial and its rows"
        >
          <g transform={`translate(${NAME_PIXELS})`}>
            <Ribbon {...part} width={width - NAME_PIXELS} />
            <Rows {...part} width={width - NAME_PIXELS} />
          </g>
        </svg>
      )}
    </Figure>
  );
}
