import { useMemo, useState } from 'react';
import { countUpTo, currentOf, type Finish, type PlacedButterfly } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { oneOf } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { decimal } from '../../numbers.tsx';
import type { PictureProps } from '../figure.tsx';
import { arrows, keyed } from '../keys.ts';
import { clamp } from '../layout.ts';
import { pointIn, type Point } from '../pointer.ts';
import { useZoomGestures } from '../use-zoom-gestures.ts';
import { ButterflyDetail, detailHeight } from './butterfly-detail.tsx';
import { FEWEST_ROWS, layoutOf, TOP, viewportAround, type Layout, type Spot } from './network-layout.ts';
import { Locator, Network, twiddleLabel } from './network-marks.tsx';
import { endOf, momentOf, studyAt, type Study } from './study.ts';
import { CHARACTER_PIXELS, moduloOf, placeOf, TransformFigure } from './transform-figure.tsx';

const DETAIL_GAP = 10;

/** How far the view is zoomed in. */
const ROWS = { name: 'rows', codec: oneOf(Array.from({ length: 8 }, (_, steps) => FEWEST_ROWS * 2 ** steps)) };

/** A network of blackboard size has room for larger numbers. */
const typeScaleOf = ({ size }: Study, width: number): number => (size <= FEWEST_ROWS && width > 480 ? 1.4 : 1);

/** The room that the longest value and the longest twiddle factor take, as they are now written. */
function useLabelPixels(study: Study, scale: number): Pick<Layout, 'valuePixels' | 'twiddlePixels'> {
  const format = useFormat();
  return useMemo(() => {
    // A comma is half as wide as a digit.
    const widthOf = (text: string): number => (text.length + text.replaceAll(',', '').length) / 2;
    const pixels = (texts: string[]): number => Math.max(...texts.map(widthOf), 1) * CHARACTER_PIXELS * scale;
    const type = study.butterflies[0]!.values.get('top_out')?.type;
    const peaks = study.generations.map(({ samples }) => Math.abs(samples.at(-1)?.peak.value ?? 0));
    const twiddles = study.butterflies.flatMap((butterfly) => twiddleLabel(study, butterfly) ?? []);
    return {
      valuePixels: pixels(peaks.map((peak) => format(-peak, type))) + 9 * scale ** 2,
      twiddlePixels: pixels(twiddles.map((twiddle) => format(twiddle.value, twiddle.type))) + 15 * scale,
    };
  }, [study, format, scale]);
}

function useLayout(study: Study, spot: Spot, wanted: number, width: number): Layout {
  const room = { rows: wanted, width, ...useLabelPixels(study, typeScaleOf(study, width)) };
  const { rows, firstWire, folded, firstColumn, columns, valuePixels, twiddlePixels } = viewportAround(
    study,
    spot,
    room,
  );
  return useMemo(
    () => layoutOf(study, { rows, firstWire, folded, firstColumn, columns, width, valuePixels, twiddlePixels }),
    [study, rows, firstWire, folded, firstColumn, columns, width, valuePixels, twiddlePixels],
  );
}

function partAt({ layers, finishes }: Study, { column, wire }: Spot): PlacedButterfly | Finish | undefined {
  return column === layers.length ? finishes.find(({ index }) => index === wire) : layers[column]?.byWire[wire];
}

/** The next part above or below that at `spot`. A butterfly's place is that of its top wire. */
function neighbourOf(study: Study, { column, wire }: Spot, direction: number): Spot {
  for (let next = wire + direction; next >= 0 && next < study.size; next += direction) {
    const part = partAt(study, { column, wire: next });
    if (part && ('top' in part ? part.top : part.index) === next) return { column, wire: next };
  }
  return { column, wire };
}

function keysAround(
  study: Study,
  here: Spot,
  goTo: (spot: Spot) => void,
  zoom: (steps: number) => void,
): ReturnType<typeof keyed> {
  return keyed('The butterfly network. The arrow keys go to a neighbouring butterfly; plus and minus zoom.', {
    ...arrows(
      (sign) => goTo({ ...here, column: here.column + sign }),
      (sign) => goTo(neighbourOf(study, here, sign)),
    ),
    '+': () => zoom(1),
    '=': () => zoom(1),
    '-': () => zoom(-1),
    '0': () => zoom(-Infinity),
  });
}

interface ZoomButtonsProps {
  readonly rows: number;
  readonly size: number;
  readonly onZoom: (steps: number) => void;
}

function ZoomButtons({ rows, size, onZoom }: ZoomButtonsProps): React.JSX.Element {
  const isWhole = rows === size;
  return (
    <div className="zoom" role="group" aria-label="Zoom">
      <button aria-label="Zoom out" aria-disabled={isWhole} onClick={() => onZoom(-1)}>
        −
      </button>
      <button aria-label="Zoom in" aria-disabled={rows <= FEWEST_ROWS} onClick={() => onZoom(1)}>
        +
      </button>
      <button onClick={() => onZoom(isWhole ? Math.log2(size / (2 * FEWEST_ROWS)) : -Infinity)}>
        {isWhole ? 'Show the values' : 'Show all wires'}
      </button>
      <span>{isWhole ? 'or pinch, or Ctrl + wheel' : `${rows} of ${size} wires`}</span>
    </div>
  );
}

interface DrawingProps extends Pick<PictureProps, 'onSeek'> {
  readonly study: Study;
  readonly current: PlacedButterfly;
  /** Given while the code finishes a coefficient. */
  readonly finish?: Finish;
  readonly position: number;
  readonly width: number;
}

function Drawing({ study, current, finish, position, width, onSeek }: DrawingProps): React.JSX.Element {
  const { size, layers } = study;
  const [wanted, setWanted] = useLinkState(ROWS, size);
  // A reader may look elsewhere. The view goes back to the code when that moves.
  const [look, setLook] = useState<Spot & { position: number }>();
  if (look && look.position !== position) setLook(undefined);
  const here = finish ? { column: layers.length, wire: finish.index } : { column: current.column, wire: current.top };
  const layout = useLayout(study, look ?? here, Math.min(wanted, size), width);
  const networkY = detailHeight(width) + DETAIL_GAP;

  const zoom = (steps: number): void => setWanted(clamp(layout.rows / 2 ** steps, FEWEST_ROWS, size));
  const goTo = (spot: Spot): void => {
    const part = partAt(study, spot);
    if (part) onSeek(momentOf(part));
  };
  const spotUnder = ([x, y]: Point): Spot => layout.spotAt(x, y - networkY);
  const lookAt = (point: Point): void => setLook({ ...spotUnder(point), position });
  const drag = (event: React.PointerEvent): void => {
    if (event.buttons === 1) lookAt(pointIn(event.currentTarget, event));
  };
  const svg = useZoomGestures((steps, point) => {
    if (steps > 0) lookAt(point);
    zoom(steps);
  });

  return (
    <>
      <svg ref={svg} width={width} height={networkY + layout.height} {...keysAround(study, here, goTo, zoom)}>
        <ButterflyDetail butterfly={current} position={position} width={width} />
        <g transform={`translate(0 ${networkY})`} fontSize={10.5 * typeScaleOf(study, width)}>
          <Network study={study} layout={layout} position={position} current={finish ? undefined : current} />
          <rect
            className="target"
            y={TOP}
            width={layout.right}
            height={layout.height - TOP}
            onClick={(event) => goTo(spotUnder(pointIn(event.currentTarget, event)))}
          />
          {layout.rows < size && (
            <g onPointerDown={drag} onPointerMove={drag}>
              <Locator study={study} layout={layout} />
            </g>
          )}
        </g>
      </svg>
      {size > FEWEST_ROWS && <ZoomButtons rows={layout.rows} size={size} onZoom={zoom} />}
    </>
  );
}

/** Every butterfly of the transform, filled in as the code finishes it, and the current one with its numbers. */
export default function NetworkPicture({ side: { recording, position }, onSeek }: PictureProps): React.JSX.Element {
  const { study, current } = studyAt(recording, position);
  const { butterflies, finishes, size, isInverse } = study;
  const latest = currentOf(finishes, position);
  const isFinishing = latest && latest.start.position < position && latest.start.position > current.start.position;
  const finish = isFinishing ? latest : undefined;
  const now = finish
    ? `${finish.kind === 'scale' ? 'scaling' : 'reducing'} a[${finish.index}]`
    : `at ${placeOf(current)}`;
  const done = `${decimal(countUpTo(butterflies, position, endOf))} of ${decimal(butterflies.length)} butterflies done`;
  return (
    <TransformFigure
      study={study}
      onSeek={onSeek}
      title={`${isInverse ? 'Inverse NTT' : 'NTT'} of ${size} coefficients${moduloOf(study)}`}
      caption={`${done}. Now ${now}.`}
    >
      {(width) => <Drawing {...{ study, current, finish, position, width, onSeek }} />}
    </TransformFigure>
  );
}
