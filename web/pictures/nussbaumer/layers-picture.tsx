import { useMemo } from 'react';
import { useFormat } from '../../explorer/value-format.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { raised } from '../layout.ts';
import { offsetIn } from '../pointer.ts';
import { Bars, largestOf, WrongNote } from './marks.tsx';
import { wordOf, type Piece } from './pieces.ts';
import { butterflyOf, stripsOf, transformOf, type RowButterfly, type Transform } from './transform.ts';
import { usePieces } from './use-pieces.ts';

const NAME_PIXELS = 86;
const STRIP_PIXELS = 34;
const STRIP_GAP = 5;
const TURN_PIXELS = 40;
const STRIPS_HEIGHT = 5 * (STRIP_PIXELS + STRIP_GAP) + TURN_PIXELS;
const NETWORK_TOP = STRIPS_HEIGHT + 50;
const NETWORK_HEIGHT = 190;

const isButterfly = ({ kind }: Piece): boolean => kind === 'polynomial_butterfly';

interface PartProps extends Pick<PictureProps, 'onSeek'> {
  readonly transform: Transform;
  readonly butterfly: RowButterfly;
  readonly position: number;
  readonly width: number;
}

/** One butterfly's rows, with a line from each coefficient to where the rotation takes it. */
function Strips({
  transform,
  butterfly,
  coefficient,
  position,
  width,
  onSeek,
}: PartProps & { readonly coefficient: number }): React.JSX.Element {
  const [strips, turning] = useMemo(
    () => stripsOf(transform, butterfly, `y${raised(butterfly.rotation)}`),
    [transform, butterfly],
  );
  const largest = largestOf(strips.flatMap(({ words }) => words));
  const cell = (width - NAME_PIXELS) / transform.rowLength;
  const topOf = (strip: number): number => strip * (STRIP_PIXELS + STRIP_GAP) + (strip > turning ? TURN_PIXELS : 0);
  const [from, to] = [topOf(turning) + STRIP_PIXELS + 2, topOf(turning + 1) - 2];
  const turn = (j: number): string =>
    `M${(strips[turning]!.places[j]! + 0.5) * cell} ${from}L${(strips[turning + 1]!.places[j]! + 0.5) * cell} ${to}`;
  const turns = (wraps: boolean): string =>
    butterfly.pieces.map((_, j) => (j < butterfly.rotation === wraps ? turn(j) : '')).join('');

  return (
    <g transform={`translate(${NAME_PIXELS})`}>
      <path className="turn" d={turns(false)} />
      <path className="turn wraps" d={turns(true)} />
      {butterfly.rotation > 0 && (
        <text className="note end" x={-8} y={(from + to) / 2}>
          dashed: flipped
        </text>
      )}
      {strips.map(({ name, role, words, places }, strip) => (
        <g key={strip} data-role={role} transform={`translate(0 ${topOf(strip)})`}>
          <text className="strip-name" x={-8} y={STRIP_PIXELS / 2}>
            {name}
          </text>
          <Bars
            {...{ words, position, largest }}
            width={width - NAME_PIXELS}
            height={STRIP_PIXELS}
            onPick={(place) => onSeek(butterfly.pieces[places.indexOf(place)]!.end)}
          />
          <rect className="cursor" x={places[coefficient]! * cell} width={cell} height={STRIP_PIXELS} rx={3} />
        </g>
      ))}
    </g>
  );
}

/** All the butterflies, each on two whole rows, with the layers in the order in which the code takes them. */
function Network({ transform, butterfly: current, position, width, onSeek }: PartProps): React.JSX.Element {
  const { butterflies, layerCount, rowCount, isInverse, firstWrong } = transform;
  const column = (width - 24) / layerCount;
  const x = (layer: number): number => 24 + column * (isInverse ? layerCount - 1 - layer : layer);
  const y = (row: number): number => NETWORK_TOP + 18 + (row * NETWORK_HEIGHT) / (rowCount - 1);
  const wings = ({ layer, top, bottom }: RowButterfly): string => {
    const [left, right] = [x(layer) + 4, x(layer) + column - 4];
    return `M${left} ${y(top)}L${right} ${y(bottom)}M${left} ${y(bottom)}L${right} ${y(top)}`;
  };
  const pathOf = (wanted: (butterfly: RowButterfly) => boolean): string =>
    butterflies.filter(wanted).map(wings).join('');
  const seekToRow = (event: React.MouseEvent, layer: number): void => {
    const row = Math.round((offsetIn(event.currentTarget, event)[1] / NETWORK_HEIGHT) * (rowCount - 1));
    onSeek(butterflies.find((each) => each.layer === layer && [each.top, each.bottom].includes(row))?.end ?? position);
  };
  return (
    <>
      {[0, rowCount / 2, rowCount - 1].map((row) => (
        <text key={row} className="row-name" x={18} y={y(row)}>
          {row}
        </text>
      ))}
      <path className="wings" d={pathOf(({ start }) => start >= position)} />
      <path className="wings begun" d={pathOf(({ start, end }) => start < position && end > position)} />
      <path className="wings finished" d={pathOf(({ end }) => end <= position)} />
      <path className="cursor" d={wings(current)} />
      {firstWrong && <path className="wings wrong" d={wings(butterflyOf(transform, firstWrong))} />}
      {Array.from({ length: layerCount }, (_, layer) => (
        <g key={layer}>
          <SeekTarget
            label={`layer ${layer}: go to its end`}
            onSeek={() => onSeek(Math.max(...butterflies.map((each) => (each.layer === layer ? each.end : 0))))}
          >
            <text className="axis" x={x(layer) + column / 2} y={NETWORK_TOP}>
              layer {layer}
            </text>
          </SeekTarget>
          <rect
            className="target"
            x={x(layer)}
            y={y(0)}
            width={column}
            height={NETWORK_HEIGHT}
            onClick={(event) => seekToRow(event, layer)}
          />
        </g>
      ))}
    </>
  );
}

/** Butterflies whose twiddle factors cost nothing: multiplying a row by a power of y only rotates it. */
export default function LayersPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const format = useFormat();
  const { position } = side;
  const { current, pieces } = usePieces(side, isButterfly);
  const transform = useMemo(() => transformOf(pieces), [pieces]);
  const butterfly = butterflyOf(transform, current);
  const { layer, rotation } = butterfly;
  const coefficient = current.keys.coefficient!;
  const shown = (name: string): React.JSX.Element => {
    const word = wordOf(current, name);
    return <tspan data-word={name}>{word.position <= position ? format(word.value) : '…'}</tspan>;
  };
  const effect =
    rotation === 0
      ? 'which leaves the row as it is'
      : `which moves the row by ${rotation} and flips the sign of what wraps around`;
  const caption = `In layer ${layer} this twiddle factor is y${raised(rotation)}, ${effect}. Outlined bars are still to come.`;

  return (
    <Figure title="Rotations in place of multiplications" caption={<span className="steady">{caption}</span>}>
      {(width) => {
        const part = { transform, butterfly, position, width, onSeek };
        return (
          <svg
            className="nussbaumer"
            width={width}
            height={NETWORK_TOP + NETWORK_HEIGHT + 44}
            role="group"
            aria-label="A butterfly on two rows, and the network of them"
          >
            <Strips {...part} coefficient={coefficient} />
            <text className="note" y={STRIPS_HEIGHT + 8}>
              Coefficient {coefficient}: in {shown('top')} and {shown('bottom')}
              <tspan x={width < 560 ? 0 : undefined} dy={width < 560 ? 15 : 0}>
                {width < 560 ? '' : ', '}out {shown('top_out')} and {shown('bottom_out')}
              </tspan>
            </text>
            <Network {...part} />
            <WrongNote
              piece={transform.firstWrong}
              position={position}
              x={width}
              y={NETWORK_TOP + NETWORK_HEIGHT + 36}
              onSeek={onSeek}
            />
          </svg>
        );
      }}
    </Figure>
  );
}
