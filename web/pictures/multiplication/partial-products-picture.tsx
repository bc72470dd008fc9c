import type { PictureProps } from '../figure.tsx';
import { clamp } from '../layout.ts';
import { columnsIn, ColumnSum, DIGITS_HEIGHT, HEADING_PIXELS, RULE_PIXELS } from './column-sum.tsx';
import { partialProductRows, type Row } from './columns.ts';
import { MultiplicationFigure, Unexplained, useMultiplication } from './multiplication-figure.tsx';
import { firstWrong, twoPlaces } from './terms.ts';

const ROW_PIXELS = 32;
const LABEL_PIXELS = 62;
const LOSS_PIXELS = 38;
/** A loss of 1 gets a bar this long, where there is room for bars. */
const BAR_PIXELS = 36;
const NARROW = 560;
/** Each of three rows loses less than 1. */
const MOST_LOSS = 3;

function Loss({ loss, x, hasBar }: { loss: number; x: number; hasBar: boolean }): React.JSX.Element {
  return (
    <g className="loss" data-role="quotient">
      <text x={x} y={DIGITS_HEIGHT / 2}>
        {twoPlaces(loss)}
      </text>
      {hasBar && <rect x={x + 6} y={7} width={clamp(loss, 0, MOST_LOSS) * BAR_PIXELS} height={10} rx={2} />}
    </g>
  );
}

/** The long multiplication of a·b′, and the digits of it that approximate Barrett leaves out. */
export default function PartialProductsPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const multiplication = useMultiplication(side);
  if (multiplication?.method !== 'barrett') return <Unexplained />;
  const { position } = side;
  const rows = partialProductRows(multiplication);
  const total = rows.reduce((sum, { loss = 0 }) => sum + loss, 0);
  const lossOf = (row: Row): number | undefined => (row === rows.at(-1) ? total : row.loss);
  const wrong = firstWrong(
    rows.flatMap(({ sources }) => sources),
    position,
  );
  const caption =
    position < multiplication.h.position
      ? 'a·b′ is four products of high and low halves, here in hexadecimal. The estimate h is its high word, so the code drops every digit right of the line.'
      : `al·bl is never computed, and the cross terms lose their low halves. So a·b′/R − h is ${twoPlaces(total)}, and the result is larger by as many q.`;
  return (
    <MultiplicationFigure
      side={side}
      title="What the estimate drops"
      caption={caption}
      wrong={wrong}
      height={() => HEADING_PIXELS + rows.length * ROW_PIXELS + RULE_PIXELS}
    >
      {(width) => {
        const hasBar = width >= NARROW;
        const margin = LOSS_PIXELS + (hasBar ? MOST_LOSS * BAR_PIXELS + 6 : 0);
        const geometry = columnsIn(width, multiplication.bits, [LABEL_PIXELS, margin]);
        const x = geometry.right + LOSS_PIXELS;
        return (
          <>
            <text className="row-label purpose" x={x} y={8}>
              lost
            </text>
            <ColumnSum
              rows={rows}
              headings={['kept', 'dropped']}
              geometry={geometry}
              rowPixels={ROW_PIXELS}
              position={position}
              wrong={wrong}
              onSeek={onSeek}
              note={(row) => lossOf(row) !== undefined && <Loss loss={lossOf(row)!} x={x} hasBar={hasBar} />}
            />
          </>
        );
      }}
    </MultiplicationFigure>
  );
}
