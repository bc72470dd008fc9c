import { useMemo } from 'react';
import { Figure, type PictureProps } from '../figure.tsx';
import { Box, Progress, PROGRESS_PIXELS } from './marks.tsx';
import { wordOf, type Piece } from './pieces.ts';
import { BLOCKS, isCombination, isWrong, POINTS, weightOf } from './toom.ts';
import { usePieces } from './use-pieces.ts';

const BLOCK_NAMES = ['b₀', 'b₁', 'b₂', 'b₃'];
const BOX_PITCH = 44;
const HEIGHT = POINTS.length * BOX_PITCH;

const isToom = ({ kind }: Piece): boolean => kind === 'toom_column' || kind === 'toeplitz_diagonal';

const formulaOf = (weights: readonly number[]): string =>
  weights
    .flatMap((weight, block) =>
      weight === 0
        ? []
        : `${weight < 0 ? '−' : '+'} ${Math.abs(weight) > 1 ? Math.abs(weight) : ''}${BLOCK_NAMES[block]}`,
    )
    .join(' ')
    .slice(2);

function describe({ stage, keys: { row, column, diagonal } }: Piece): [title: string, caption: string] {
  if (stage === 'toom_evaluation') {
    return [
      'Toom-4 evaluation',
      `Row ${row} is a cubic in four blocks. Its values at seven points need 7 block products, not 16. This is column ${column} of each.`,
    ];
  }
  if (stage === 'toom_combination') {
    return [
      'Toom-4 combination',
      `The evaluation, transposed, turns seven products into the four blocks of row ${row}. This is column ${column} of each.`,
    ];
  }
  return [
    'Toeplitz expansion',
    `The costly interpolation, transposed, is done once on the operand that is reused. This is diagonal ${diagonal} of row ${row}’s seven matrices.`,
  ];
}

interface ColumnProps extends Pick<PictureProps, 'onSeek'> {
  readonly piece: Piece;
  readonly position: number;
  readonly width: number;
}

const blockY = (block: number): number => ((block + 0.5) * HEIGHT) / BLOCKS.length - BOX_PITCH / 2;

/** The words of one piece, joined wherever one goes into another. A dashed wire subtracts. */
function Column({ piece, width, ...common }: ColumnProps): React.JSX.Element {
  const isBack = isCombination(piece);
  const [blockWidth, pointWidth] = [Math.min(0.31 * width, 150), Math.min(0.52 * width, 220)];
  const [blockX, pointX] = isBack ? [width - blockWidth, 0] : [0, width - pointWidth];
  const [blockEdge, pointEdge] = isBack ? [blockX, pointWidth] : [blockWidth, pointX];
  const wire = (point: number, block: number): string => {
    const [from, to, middle] = [blockY(block) + 18, point * BOX_PITCH + 18, (blockEdge + pointEdge) / 2];
    return `M${blockEdge} ${from}C${middle} ${from} ${middle} ${to} ${pointEdge} ${to}`;
  };
  const wires = (sign: number): string =>
    POINTS.flatMap((_, point) =>
      BLOCKS.map((_, block) => (Math.sign(weightOf(piece, point, block)) === sign ? wire(point, block) : '')),
    ).join('');
  const box = (
    name: string,
    shape: { label: string; role: string; x: number; y: number; width: number },
  ): React.JSX.Element => <Box key={name} {...common} {...shape} name={name} word={wordOf(piece, name)} />;
  const [role, hasFormulas] = [isBack ? 'result' : 'operand', piece.stage === 'toom_evaluation'];
  return (
    <>
      <path className="turn" d={wires(1)} />
      <path className="turn wraps" d={wires(-1)} />
      {BLOCKS.map((name, block) =>
        box(name, { label: `block ${BLOCK_NAMES[block]}`, role, x: blockX, y: blockY(block), width: blockWidth }),
      )}
      {POINTS.map(({ name, label, powers }, point) =>
        box(name, {
          label: `at ${label}${hasFormulas ? `: ${formulaOf(powers)}` : ''}`,
          role: 'product',
          x: pointX,
          y: point * BOX_PITCH,
          width: pointWidth,
        }),
      )}
    </>
  );
}

/** Four blocks of a row and their seven combinations, in whichever direction the code is going. */
export default function ToomPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { current, pieces } = usePieces(side, isToom);
  const firstWrong = useMemo(() => pieces.find(isWrong), [pieces]);
  const [title, caption] = describe(current);
  const common = { position: side.position, onSeek };
  return (
    <Figure title={title} caption={<span className="steady">{caption}</span>}>
      {(width) => (
        <svg
          className="nussbaumer"
          width={width}
          height={HEIGHT + 10 + PROGRESS_PIXELS}
          role="group"
          aria-label="Four blocks and seven points"
        >
          <Column {...common} piece={current} width={width} />
          <Progress
            {...common}
            pieces={pieces}
            current={current}
            firstWrong={firstWrong}
            y={HEIGHT + 10}
            width={width}
          />
        </svg>
      )}
    </Figure>
  );
}
