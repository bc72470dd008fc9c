import { useMemo } from 'react';
import { useFormat } from '../../explorer/value-format.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { offsetIn } from '../pointer.ts';
import { Bars, largestOf, latestKnown, raised } from './marks.tsx';
import { wordOf, type Piece, type Word } from './pieces.ts';
import { usePieces } from './use-pieces.ts';

const NAME_PIXELS = 46;
const RIBBON_TOP = 20;
const RIBBON_PIXELS = 48;
const ROWS_TOP = RIBBON_TOP + RIBBON_PIXELS + 44;
const ROWS_HEIGHT = 400;
const HALF_GAP = 24;

const isFolding = ({ kind, keys }: Piece): boolean =>
  kind === 'unfold' || (kind === 'polynomial_butterfly' && keys.layer === 0 && !keys.inverse);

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
  const isBack = pieces[0]!.kind === 'unfold';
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

/** One long polynomial as a square of short ones, padded with as many again; or the way back from those. */
export default function FoldPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const format = useFormat();
  const { position } = side;
  const { current, pieces } = usePieces(side, isFolding);
  const { size, polynomial, rows } = useMemo(() => foldingOf(pieces), [pieces]);
  const [largestInRows, largest] = useMemo(() => [largestOf(rows.flat()), largestOf(polynomial)], [rows, polynomial]);
  const isBack = current.kind === 'unfold';
  const [i, j] = [rowOf(current), current.keys.coefficient!];
  const word = polynomial[size * j + i]!;
  const caption = isBack
    ? `Row i + ${size} is rotated by one and added to row i. Place j of that, scaled down, is coefficient ${size}j + i.`
    : `With y = x${raised(size)}, row i takes every ${size}th coefficient from the ith. ${size} rows of zeros leave room for the product.`;
  const rowPixels = Math.min(ROWS_HEIGHT / rows.length, 34);
  const topOf = (row: number): number => ROWS_TOP + row * rowPixels + (row >= size ? HALF_GAP : 0);

  return (
    <Figure title={isBack ? 'Unfolding' : 'Folding'} caption={<span className="steady">{caption}</span>}>
      {(width) => {
        const [across, cell] = [width - NAME_PIXELS, (width - NAME_PIXELS) / size];
        const ribbonX = (index: number): number => ((index + 0.5) * across) / polynomial.length;
        const seekToCell = (event: React.MouseEvent, words: readonly Word[]): void =>
          onSeek(
            words[Math.floor((offsetIn(event.currentTarget, event)[0] / across) * words.length)]?.position ?? position,
          );
        const strip = (words: readonly Word[], scale: number, height: number): React.JSX.Element => (
          <g className="clickable" onClick={(event) => seekToCell(event, words)}>
            <Bars
              words={words}
              knownUpTo={latestKnown(words, position)}
              largest={scale}
              width={across}
              height={height}
            />
          </g>
        );
        return (
          <svg
            className="nussbaumer"
            width={width}
            height={topOf(rows.length)}
            role="group"
            aria-label="A polynomial and its rows"
          >
            <g transform={`translate(${NAME_PIXELS})`}>
              <text className="note" y={6}>
                {polynomial.length} coefficients; that of x{raised(size * j + i)} is{' '}
                <tspan data-word="coefficient">{word.position <= position ? format(word.value) : '…'}</tspan>
              </text>
              <g data-role={isBack ? 'result' : 'operand'} transform={`translate(0 ${RIBBON_TOP})`}>
                {strip(polynomial, largest, RIBBON_PIXELS)}
              </g>
              <path
                className="turn"
                d={rows[i]!.map(
                  (_, place) =>
                    `M${ribbonX(size * place + i)} ${RIBBON_TOP + RIBBON_PIXELS + 2}L${(place + 0.5) * cell} ${ROWS_TOP - 4}`,
                ).join('')}
              />
              <text className="note" y={topOf(size) - HALF_GAP / 2}>
                {isBack ? 'The upper half of the product' : 'Padding'}
              </text>
              {rows.map((words, row) => (
                <g key={row} data-role={isBack ? 'product' : 'operand'} transform={`translate(0 ${topOf(row)})`}>
                  <SeekTarget
                    label={`row ${row}`}
                    tabIndex={row % 4 === 0 ? 0 : -1}
                    onSeek={() => onSeek(latestKnown(words, Infinity))}
                  >
                    <text className={row === i ? 'strip-name lit' : 'note end'} x={-6} y={rowPixels / 2}>
                      row {row}
                    </text>
                  </SeekTarget>
                  {strip(words, largestInRows, rowPixels - 1.5)}
                </g>
              ))}
              <path
                className="cursor"
                d={`M${ribbonX(size * j + i)} ${RIBBON_TOP - 4}v${RIBBON_PIXELS + 6}L${(j + 0.5) * cell} ${ROWS_TOP - 4}`}
              />
              <rect className="cursor" x={j * cell} y={topOf(i)} width={cell} height={rowPixels - 1.5} rx={3} />
              {isBack && (
                <rect
                  className="cursor"
                  x={((j + size - 1) % size) * cell}
                  y={topOf(i + size)}
                  width={cell}
                  height={rowPixels - 1.5}
                  rx={3}
                />
              )}
            </g>
          </svg>
        );
      }}
    </Figure>
  );
}
