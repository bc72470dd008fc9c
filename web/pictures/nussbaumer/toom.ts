// Toom-4 between the four blocks of a row and its seven points, as native/armv7m/nussbaumer/toom.inc derives it.

import { weighted, wordOf, type Piece } from './pieces.ts';

export const BLOCKS = ['block_0', 'block_1', 'block_2', 'block_3'];

/**
 * `powers` are those of the point, with any denominator cleared. The point's matrix is the blocks weighted by
 * `expansion`, times the fraction `scale`.
 */
export const POINTS = [
  { name: 'at_0', label: '0', powers: [1, 0, 0, 0], expansion: [10, -5, -6, 3], scale: [2, 1] },
  { name: 'at_1', label: '1', powers: [1, 1, 1, 1], expansion: [9, 4, -2, 1], scale: [4, 3] },
  { name: 'at_minus_1', label: '−1', powers: [1, -1, 1, -1], expansion: [-7, 12, -6, 3], scale: [4, 9] },
  { name: 'at_2', label: '2', powers: [1, 2, 4, 8], expansion: [-4, -3, 0, -3], scale: [1, 9] },
  { name: 'at_minus_2', label: '−2', powers: [1, -2, 4, -8], expansion: [0, -5, 4, -5], scale: [1, 15] },
  { name: 'at_half', label: '½', powers: [8, 4, 2, 1], expansion: [-5, 0, 3, 0], scale: [4, 45] },
  { name: 'at_infinity', label: '∞', powers: [0, 0, 0, 1], expansion: [5, 6, -3, 10], scale: [4, 1] },
] as const;

export const isCombination = ({ stage }: Piece): boolean => stage === 'toom_combination';

/** What joins a point and a block. The way back is the evaluation transposed, with the blocks in reverse order. */
export function weightOf(piece: Piece, point: number, block: number): number {
  const { powers, expansion } = POINTS[point]!;
  return piece.kind === 'toeplitz_diagonal' ? expansion[block]! : powers.at(isCombination(piece) ? -1 - block : block)!;
}

/** Its results do not follow from its inputs. */
export function isWrong(piece: Piece): boolean {
  const blocks = BLOCKS.map((name) => wordOf(piece, name).value);
  const points = POINTS.map(({ name }) => wordOf(piece, name).value);
  if (isCombination(piece)) {
    const weightsOf = (block: number): number[] => points.map((_, point) => weightOf(piece, point, block));
    return blocks.some((value, block) => weighted(weightsOf(block), points) !== value);
  }
  return points.some((value, point) => {
    const [numerator, denominator] = piece.kind === 'toeplitz_diagonal' ? POINTS[point]!.scale : [1, 1];
    const weights = blocks.map((_, block) => numerator * weightOf(piece, point, block));
    return weighted(weights, blocks) !== Math.imul(denominator, value);
  });
}
