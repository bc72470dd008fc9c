import { useMemo } from 'react';
import { Figure, type PictureProps } from '../figure.tsx';
import { Box, Progress, PROGRESS_PIXELS, WrongNote } from './marks.tsx';
import { weighted, type Piece, type Word } from './pieces.ts';
import { usePieces } from './use-pieces.ts';

const CELL_PIXELS = 44;
const GAP = 3;
const SIGN_PIXELS = 26;
const FACTORS_PITCH = 44;
/** Below this width, the vector and the product go under the matrix. */
const WIDE_PIXELS = 520;

const isProduct = ({ kind }: Piece): boolean => kind === 'toeplitz_product';

/** The diagonals run from the top right to the bottom left. */
function matrixOf({ words: { diagonal = [], coefficient = [] } }: Piece): Word[][] {
  return coefficient.map((_, line) =>
    coefficient.map((_, column) => diagonal[line - column + coefficient.length - 1]!),
  );
}

function isWrong(piece: Piece): boolean {
  const valuesOf = (words: readonly Word[] = []): number[] => words.map(({ value }) => value);
  return matrixOf(piece).some(
    (line, index) =>
      weighted(valuesOf(line), valuesOf(piece.words.coefficient)) !== piece.words.partial?.[index]?.value,
  );
}

const KARATSUBA_LABELS = [
  ['m₁', 'x₀ + x₁', 'for both lines'],
  ['m₂ − m₁', 'x₁', 'for the first'],
  ['m₀ − m₁', 'x₀', 'for the second'],
] as const;

function Sign({ x, y, sign }: { readonly x: number; readonly y: number; readonly sign: string }): React.JSX.Element {
  return (
    <text className="sign" x={x} y={y}>
      {sign}
    </text>
  );
}

interface PartProps extends Pick<PictureProps, 'onSeek'> {
  readonly piece: Piece;
  readonly position: number;
  readonly width: number;
}

/** The three products that stand in for four, where the kernel names them. */
function Factors({ piece: { words }, y, width, ...common }: PartProps & { readonly y: number }): React.JSX.Element[] {
  const boxWidth = Math.min((width - 2 * SIGN_PIXELS) / 3, 130);
  const columns = [
    ['matrix_factor', 'constant'],
    ['vector_factor', 'operand'],
    ['small_product', 'product'],
  ] as const;
  return KARATSUBA_LABELS.map((labels, index) => (
    <g key={index} transform={`translate(0 ${y + index * FACTORS_PITCH})`}>
      {columns.map(([name, role], column) => (
        <Box
          key={name}
          {...common}
          name={name}
          role={role}
          label={labels[column]}
          word={words[name]![index]!}
          x={column * (boxWidth + SIGN_PIXELS)}
          y={0}
          width={boxWidth}
        />
      ))}
      <Sign x={boxWidth + SIGN_PIXELS / 2} y={18} sign="×" />
      <Sign x={2 * boxWidth + 1.5 * SIGN_PIXELS} y={18} sign="=" />
    </g>
  ));
}

const isInLine = (size: number, width: number): boolean => width >= WIDE_PIXELS || size === 2;

/** The matrix, the vector and their product. */
function Equation({ piece, width, ...common }: PartProps): React.JSX.Element {
  const matrix = matrixOf(piece);
  const [size, tall] = [matrix.length, matrix.length * CELL_PIXELS];
  const isWide = isInLine(size, width);
  const cell = Math.min(isWide ? (width - 2 * SIGN_PIXELS) / (size + 2) : width / size, 110);
  const restWidth = isWide ? cell : (width - 2 * SIGN_PIXELS) / 2;
  const box = (name: string, role: string, word: Word, x: number, row: number, across: number): React.JSX.Element => (
    <Box
      key={row}
      {...common}
      {...{ name, role, word, x }}
      y={row * CELL_PIXELS}
      width={across - GAP}
      height={CELL_PIXELS - GAP}
    />
  );
  return (
    <>
      {matrix.flatMap((line, row) =>
        line.map((word, column) => (
          <g key={`${row} ${column}`} className={(row - column) % 2 === 0 ? 'even-diagonal' : undefined}>
            {box('diagonal', 'constant', word, column * cell, row, cell)}
          </g>
        )),
      )}
      <g transform={isWide ? `translate(${size * cell})` : `translate(0 ${tall + 10})`}>
        <Sign x={SIGN_PIXELS / 2 - 1} y={tall / 2} sign="×" />
        {piece.words.coefficient?.map((word, row) => box('coefficient', 'operand', word, SIGN_PIXELS, row, restWidth))}
        <Sign x={1.5 * SIGN_PIXELS + restWidth - 1} y={tall / 2} sign="=" />
        {piece.words.partial?.map((word, row) =>
          box('partial', 'product', word, 2 * SIGN_PIXELS + restWidth, row, restWidth),
        )}
      </g>
    </>
  );
}

/** A matrix that is constant along each diagonal, times a vector. */
export default function ToeplitzPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { current, pieces } = usePieces(side, isProduct);
  const firstWrong = useMemo(() => pieces.find(isWrong), [pieces]);
  const size = current.words.coefficient?.length ?? 0;
  const isKaratsuba = current.words.small_product?.length === KARATSUBA_LABELS.length;
  const remark = isKaratsuba
    ? 'Sharing one product between the lines saves a multiplication.'
    : `This one belongs to row ${current.keys.row}.`;
  const caption = `Each diagonal holds one number, so ${2 * size - 1} words make a ${size} × ${size} matrix. ${remark}`;
  const common = { position: side.position, onSeek };
  return (
    <Figure title="A Toeplitz product" caption={<span className="steady">{caption}</span>}>
      {(width) => {
        const y = (isInLine(size, width) ? 0 : size * CELL_PIXELS + 10) + size * CELL_PIXELS + 20;
        const height = y + (isKaratsuba ? 3 * FACTORS_PITCH + 20 : PROGRESS_PIXELS);
        return (
          <svg
            className="nussbaumer"
            width={width}
            height={height}
            role="group"
            aria-label="A matrix, a vector and their product"
          >
            <Equation {...common} piece={current} width={width} />
            {isKaratsuba ? (
              <>
                <Factors {...common} piece={current} y={y} width={width} />
                <WrongNote {...common} piece={firstWrong} x={width} y={height - 12} />
              </>
            ) : (
              <Progress {...common} {...{ pieces, current, firstWrong, y, width }} />
            )}
          </svg>
        );
      }}
    </Figure>
  );
}
