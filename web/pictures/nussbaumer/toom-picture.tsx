import { useMemo } from 'react';
import { Figure, type PictureProps } from '../figure.tsx';
import { Box, Progress, PROGRESS_PIXELS } from './marks.tsx';
import { weighted, wordOf, type Piece } from './pieces.ts';
import { usePieces } from './use-pieces.ts';

const BLOCKS = ['block_0', 'block_1', 'block_2', 'block_3'];
const BLOCK_NAMES = ['b₀', 'b₁', 'b₂', 'b₃'];

/** Each point's weights are the powers of it, with any denominator cleared. */
const POINTS = [
  { name: 'at_0', label: '0', weights: [1, 0, 0, 0] },
  { name: 'at_1', label: '1', weights: [1, 1, 1, 1] },
  { name: 'at_minus_1', label: '−1', weights: [1, -1, 1, -1] },
  { name: 'at_2', label: '2', weights: [1, 2, 4, 8] },
  { name: 'at_minus_2', label: '−2', weights: [1, -2, 4, -8] },
  { name: 'at_half', label: '½', weights: [8, 4, 2, 1] },
  { name: 'at_infinity', label: '∞', weights: [0, 0, 0, 1] },
];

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

/** The way back is the evaluation transposed, with the blocks in reverse order. */
function isWrong(piece: Piece): boolean {
  const [blocks, points] = [BLOCKS, POINTS.map(({ name }) => name)].map((names) =>
    names.map((name) => wordOf(piece, name).value),
  ) as [number[], number[]];
  if (piece.stage === 'toom_evaluation')
    return POINTS.some(({ weights }, point) => weighted(weights, blocks) !== points[point]);
  const weightsOf = (block: number): number[] => POINTS.map(({ weights }) => weights.at(-1 - block)!);
  return (
    piece.stage === 'toom_combination' && blocks.some((value, block) => weighted(weightsOf(block), points) !== value)
  );
}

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

/** Four blocks of a row and their seven combinations, in whichever direction the code is going. */
export default function ToomPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { position } = side;
  const { current, pieces } = usePieces(side, isToom);
  const firstWrong = useMemo(() => pieces.find(isWrong), [pieces]);
  const [title, caption] = describe(current);
  const isBack = current.stage === 'toom_combination';
  const isExpansion = current.kind === 'toeplitz_diagonal';
  const blockY = (block: number): number => ((block + 0.5) * HEIGHT) / BLOCKS.length - 22;
  const weightOf = (point: number, block: number): number =>
    isExpansion ? 1 : POINTS[point]!.weights.at(isBack ? -1 - block : block)!;

  return (
    <Figure title={title} caption={<span className="steady">{caption}</span>}>
      {(width) => {
        const [blockWidth, pointWidth] = [Math.min(0.31 * width, 150), Math.min(0.52 * width, 220)];
        const [blockX, pointX] = isBack ? [width - blockWidth, 0] : [0, width - pointWidth];
        const [blockEdge, pointEdge] = isBack ? [blockX, pointWidth] : [blockWidth, pointX];
        const wires = (sign: number): string =>
          POINTS.flatMap((_, point) =>
            BLOCKS.map((_, block) => {
              const [from, to, middle] = [blockY(block) + 18, point * BOX_PITCH + 18, (blockEdge + pointEdge) / 2];
              return Math.sign(weightOf(point, block)) === sign
                ? `M${blockEdge} ${from}C${middle} ${from} ${middle} ${to} ${pointEdge} ${to}`
                : '';
            }),
          ).join('');
        const common = { position, onSeek };
        return (
          <svg
            className="nussbaumer"
            width={width}
            height={HEIGHT + 10 + PROGRESS_PIXELS}
            role="group"
            aria-label="Four blocks and seven points"
          >
            <path className="turn" d={wires(1)} />
            <path className="turn wraps" d={wires(-1)} />
            {BLOCKS.map((name, block) => (
              <Box
                key={name}
                {...common}
                name={name}
                word={wordOf(current, name)}
                label={`block ${BLOCK_NAMES[block]}`}
                role={isBack ? 'result' : 'operand'}
                x={blockX}
                y={blockY(block)}
                width={blockWidth}
              />
            ))}
            {POINTS.map(({ name, label, weights }, point) => (
              <Box
                key={name}
                {...common}
                name={name}
                word={wordOf(current, name)}
                label={`at ${label}${isBack || isExpansion ? '' : `: ${formulaOf(weights)}`}`}
                role="product"
                x={pointX}
                y={point * BOX_PITCH}
                width={pointWidth}
              />
            ))}
            <Progress
              {...common}
              pieces={pieces}
              current={current}
              firstWrong={firstWrong}
              y={HEIGHT + 10}
              width={width}
            />
          </svg>
        );
      }}
    </Figure>
  );
}
