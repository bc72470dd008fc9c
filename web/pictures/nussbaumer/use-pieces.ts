import { useMemo } from 'react';
import type { Side } from '../../runner/runner.ts';
import { pieceAt, piecesOf, type Piece } from './pieces.ts';

export interface CurrentPieces {
  readonly current: Piece;
  /** Those of the current one's map. The array stays the same for as long as the map does. */
  readonly pieces: readonly Piece[];
}

/** The pieces that a picture draws, and the one that the code is at. `wanted` must be the same function each time. */
export function usePieces({ recording: { trace }, position }: Side, wanted: (piece: Piece) => boolean): CurrentPieces {
  const all = useMemo(() => piecesOf(trace).filter(wanted), [trace, wanted]);
  const current = pieceAt(all, position)!;
  const { map } = current;
  return { current, pieces: useMemo(() => all.filter((piece) => piece.map === map), [all, map]) };
}
