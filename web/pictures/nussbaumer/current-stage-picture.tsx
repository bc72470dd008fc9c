import type { PictureProps } from '../figure.tsx';
import FoldPicture from './fold-picture.tsx';
import LayersPicture from './layers-picture.tsx';
import { pieceAt, piecesOf } from './pieces.ts';
import ToeplitzPicture from './toeplitz-picture.tsx';
import ToomPicture from './toom-picture.tsx';

/** Whichever picture shows what the code is doing now. */
export default function CurrentStagePicture(props: PictureProps): React.JSX.Element | undefined {
  const { trace } = props.side.recording;
  const pieces = piecesOf(trace);
  const piece = pieceAt(pieces, props.side.position);
  if (!piece) return undefined;
  if (piece.kind === 'toeplitz_product') return <ToeplitzPicture {...props} />;
  if (piece.kind === 'toom_column' || piece.kind === 'toeplitz_diagonal') return <ToomPicture {...props} />;
  // Where the first layer shares a pass with others, the picture should not flicker between the two.
  const index = pieces.indexOf(piece);
  const nearby = pieces.slice(Math.max(index - 32, 0), index + 1).filter(({ map }) => map === piece.map);
  const isFolding = piece.keys.inverse
    ? nearby.some(({ kind }) => kind === 'unfold')
    : nearby.every(({ keys }) => keys.layer === 0);
  return piece.kind === 'unfold' || isFolding ? <FoldPicture {...props} /> : <LayersPicture {...props} />;
}
