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

const Sign = ({
  x,
  y,
  children,
}: {
  readonly x: number;
  readonly y: number;
  readonly children: string;
}): React.JSX.Element => (
  <text className="sign" x={x} y={y}>
    {children}
  </text>
);

interface FactorsProps extends Pick<PictureProps, 'onSeek'> {
  readonly piece: Piece;
  readonly position: number;
  readonly y: number;
  readonly width: number;
}

/** The three products that stand in for four, where the kernel names them. */
function Factors({ piece: { words }, y, width, ...common }: FactorsProps): React.JSX.Element[] {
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
      <Sign x={boxWidth + SIGN_PIXELS / 2} y={18}>
        ×
      </Sign>
      <Sign x={2 * boxWidth + 1.5 * SIGN_PIXELS} y={18}>
        =
      </Sign>
    </g>
  ));
}

/** A matrix that is constant along each diagonal, times a vector. */
export default function ToeplitzPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { position } = side;
  const { current, pieces } = usePieces(side, isProduct);
  const firstWrong = useMemo(() => pieces.find(isWrong), [pieces]);
  const matrix = matrixOf(current);
  const size = matrix.length;
  const isKaratsuba = current.words.small_product?.length === KARATSUBA_LABELS.length;
  const remark = isKaratsuba
    ? 'Sharing one product between the lines saves a multiplication.'
    : `This one belongs to row ${current.keys.row}.`;
  const caption = `Each diagonal holds one number, so ${2 * size - 1} words make a ${size} × ${size} matrix. ${remark}`;
  const common = { position, onSeek };

  return (
    <Figure title="A Toeplitz product" caption={<span className="steady">{caption}</span>}>
      {(width) => {
        const isWide = width >= WIDE_PIXELS || size === 2;
        const cell = Math.min(isWide ? (width - 2 * SIGN_PIXELS) / (size + 2) : width / size, 110);
        const tall = size * CELL_PIXELS;
        const [restX, restY] = isWide ? [size * cell, 0] : [0, tall + 10];
        const restWidth = isWide ? cell : (width - 2 * SIGN_PIXELS) / 2;
        const below = restY + tall + 20;
        const box = { ...common, height: CELL_PIXELS - GAP };
        return (
          <svg
            className="nussbaumer"
            width={width}
            height={below + (isKaratsuba ? 3 * FACTORS_PITCH + 20 : PROGRESS_PIXELS)}
            role="group"
            aria-label="A matrix, a vector and their product"
          >
            {matrix.flatMap((line, row) =>
              line.map((word, column) => (
                <g key={`${row} ${column}`} className={(row - column) % 2 === 0 ? 'band' : undefined}>
                  <Box
                    {...box}
                    name="diagonal"
                    role="constant"
                    word={word}
                    x={column * cell}
                    y={row * CELL_PIXELS}
                    width={cell - GAP}
                  />
                </g>
              )),
            )}
            <g transform={`translate(${restX} ${restY})`}>
              <Sign x={SIGN_PIXELS / 2 - 1} y={tall / 2}>
                ×
              </Sign>
              <Sign x={1.5 * SIGN_PIXELS + restWidth - 1} y={tall / 2}>
                =
              </Sign>
              {(['coefficient', 'partial'] as const).flatMap((name, column) =>
                current.words[name]?.map((word, row) => (
                  <Box
                    key={`${name} ${row}`}
                    {...box}
                    name={name}
                    role={column ? 'product' : 'operand'}
                    word={word}
                    x={SIGN_PIXELS + column * (restWidth + SIGN_PIXELS)}
                    y={row * CELL_PIXELS}
                    width={restWidth - GAP}
                  />
                )),
              )}
            </g>
            {isKaratsuba ? (
              <>
                <Factors {...common} piece={current} y={below} width={width} />
                <WrongNote {...common} piece={firstWrong} x={width} y={below + 3 * FACTORS_PITCH + 8} />
              </>
            ) : (
              <Progress {...common} pieces={pieces} current={current} firstWrong={firstWrong} y={below} width={width} />
            )}
          </svg>
        );
      }}
    </Figure>
  );
}
