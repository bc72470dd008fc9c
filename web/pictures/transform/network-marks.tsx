// The parts of the network's drawing. Each is redrawn only when something in it has changed.

import { memo, useMemo } from 'react';
import { countUpTo, type Finish, type PlacedButterfly, type TracedValue } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { WrongMark } from '../marks.tsx';
import { namedTwiddle } from './factors.ts';
import { columnCountOf, LEFT, LOCATOR_GAP, LOCATOR_PIXELS, TOP, type Layout } from './network-layout.ts';
import { endOf, twiddleKnownAt, type Study } from './study.ts';
import { CHARACTER_PIXELS } from './transform-figure.tsx';

const STUB_PIXELS = 12;

interface MarksProps {
  readonly study: Study;
  readonly layout: Layout;
}

interface ColumnProps extends MarksProps {
  readonly column: number;
  /** How many of its parts are done or known. */
  readonly count: number;
}

const fixed = (pixels: number): string => pixels.toFixed(1);

/** A butterfly's crossing lines. Where one wire is out of view, the other has two stubs that point to it. */
function wingsOf({ wings, y, isVisible, rowPixels }: Layout, { column, top, bottom }: PlacedButterfly): string {
  const [left, right] = wings(column).map(fixed);
  if (isVisible(top) && isVisible(bottom))
    return `M${left} ${fixed(y(top))}L${right} ${fixed(y(bottom))}M${left} ${fixed(y(bottom))}L${right} ${fixed(y(top))}`;
  if (!isVisible(top) && !isVisible(bottom)) return '';
  const length = Math.min(STUB_PIXELS, rowPixels * 0.6);
  const [from, rise] = isVisible(top) ? [fixed(y(top)), length] : [fixed(y(bottom)), -length];
  return `M${left} ${from}l${length / 2} ${rise}M${right} ${from}l${-length / 2} ${rise}`;
}

const Wings = memo(function Wings({ study, layout, column, count }: ColumnProps) {
  const butterflies = study.layers[column]?.butterflies;
  const paths = useMemo(() => {
    if (butterflies) return butterflies.map((butterfly) => wingsOf(layout, butterfly));
    const [left, right] = [layout.x(column) + 3, layout.wings(column)[1]];
    return study.finishes.map(({ index }) =>
      layout.isVisible(index) ? `M${left} ${fixed(layout.y(index))}H${right}` : '',
    );
  }, [study, layout, column, butterflies]);
  const done = (isSpoiled: boolean): string =>
    paths
      .filter((_, at) => at < count && isSpoiled === Boolean(butterflies && study.fault?.spoiled.has(butterflies[at]!)))
      .join('');
  return (
    <g data-role={butterflies ? 'operand' : 'constant'} className={butterflies ? 'layer' : 'finish'}>
      <path className="pending" d={paths.slice(count).join('')} />
      <path className="done" d={done(false)} />
      {study.fault && <path className="spoiled" d={done(true)} />}
    </g>
  );
});

/** The values on the wires after a column, or before the first. */
const Values = memo(function Values({ study, layout, column, count }: ColumnProps) {
  const format = useFormat();
  const { x, y, valuePixels, isVisible } = layout;
  const type = study.butterflies[0]!.values.get('top_out')?.type;
  const known = study.generations[column + 1]!.samples.slice(0, count).filter(({ wire }) => isVisible(wire));
  return known.map(({ wire, value }, slot) => (
    <text
      key={slot}
      className="value"
      data-wire={`${column + 1} ${wire}`}
      x={x(column + 1) - valuePixels / 2}
      y={y(wire)}
    >
      {format(value, type)}
    </text>
  ));
});

export function twiddleLabel(
  study: Study,
  butterfly: PlacedButterfly,
): Pick<TracedValue, 'value' | 'type'> | undefined {
  const [named, plain] = [namedTwiddle(butterfly), study.factors.get(butterfly)?.twiddle];
  return named && { value: BigInt(plain ?? named.value), type: named.type };
}

const Twiddles = memo(function Twiddles({ study, layout, column, count }: ColumnProps) {
  const format = useFormat();
  const { butterflies, isInverse } = study.layers[column]!;
  const { y, twiddlePixels, rowPixels } = layout;
  const x = isInverse ? layout.wings(column)[1] + 3 : layout.x(column);
  const height = Math.min(rowPixels - 1, 20);
  return butterflies
    .map((butterfly, at) => ({ butterfly, twiddle: at < count ? twiddleLabel(study, butterfly) : undefined }))
    .filter(({ butterfly }) => layout.isVisible(butterfly.bottom))
    .map(({ butterfly: { bottom }, twiddle }, slot) => (
      <g key={slot} className={twiddle ? 'twiddle' : 'twiddle awaited'} data-role="constant">
        <rect x={x} y={y(bottom) - height / 2} width={twiddlePixels} height={height} rx={height / 2} />
        <text data-twiddle={`${column} ${bottom}`} x={x + twiddlePixels / 2} y={y(bottom)}>
          {twiddle ? `×${format(twiddle.value, twiddle.type)}` : '×w'}
        </text>
      </g>
    ));
});

const columnsIn = ({ firstColumn, columns }: Layout): number[] =>
  Array.from({ length: columns }, (_, at) => firstColumn + at);

/** The wires with their indices, and the columns' names. */
const Frame = memo(function Frame({ study, layout }: MarksProps) {
  const { wires, rows, folded, x, y, wings, valuePixels, right } = layout;
  const named = valuePixels ? wires : wires.filter((_, row) => row % (rows / 8) === 0 || row === rows - 1);
  const nameOf = (column: number): string => {
    const layer = study.layers[column]?.layer;
    const isRoomy = x(1) - x(0) > 7 * CHARACTER_PIXELS;
    if (layer === undefined) return study.finishes[0]!.kind === 'scale' ? 'scale' : isRoomy ? 'reduce' : 'mod';
    return isRoomy ? `layer ${layer}` : String(layer);
  };
  const foldY = (y(wires[rows / 2 - 1]!) + y(wires[rows / 2]!)) / 2;
  return (
    <>
      {folded > 0 && <rect className="fold" x={0} y={foldY - 8} width={right} height={16} rx={4} />}
      {valuePixels > 0 && (
        <path className="wires" d={wires.map((wire) => `M${LEFT} ${fixed(y(wire))}H${right}`).join('')} />
      )}
      {named.map((wire, slot) => (
        <text key={slot} className="row-name" x={LEFT - 6} y={y(wire)}>
          {wire}
        </text>
      ))}
      {columnsIn(layout).map((column, slot) => (
        <text key={slot} className="axis" x={(wings(column)[0] + wings(column)[1]) / 2} y={TOP - 14}>
          {nameOf(column)}
        </text>
      ))}
      {folded > 0 && (
        <text className="note" x={6} y={foldY}>
          {folded} more wires
        </text>
      )}
    </>
  );
});

/** The whole network in small, with the part that is in view. */
export const Locator = memo(function Locator({ study, layout }: MarksProps) {
  const { right, height, rows, wires, firstColumn, columns } = layout;
  const [left, width] = [right + LOCATOR_GAP, LOCATOR_PIXELS];
  const [perColumn, perWire] = [width / columnCountOf(study), (height - TOP) / study.size];
  return (
    <g className="locator">
      <title>The part in view. Click or drag to look elsewhere.</title>
      <rect x={left} y={TOP} width={width} height={height - TOP} rx={3} />
      {[wires[0]!, wires[rows / 2]!].map((wire, half) => (
        <rect
          key={half}
          className="in-view"
          x={left + firstColumn * perColumn}
          y={TOP + wire * perWire}
          width={columns * perColumn}
          height={(rows / 2) * perWire}
        />
      ))}
    </g>
  );
});

interface NetworkProps extends MarksProps {
  readonly position: number;
  readonly current?: PlacedButterfly;
}

function Labels({ position, ...shared }: NetworkProps): React.JSX.Element[] {
  const { study, layout } = shared;
  return [layout.firstColumn - 1, ...columnsIn(layout)].map((column, slot) => {
    const layer = slot > 0 ? study.layers[column] : undefined;
    const count = countUpTo(study.generations[column + 1]!.samples, position, (sample) => sample.position);
    return (
      <g key={slot}>
        {layer && (
          <Twiddles {...shared} column={column} count={countUpTo(layer.butterflies, position, twiddleKnownAt)} />
        )}
        <Values {...shared} column={column} count={count} />
      </g>
    );
  });
}

export function Network({ study, layout, position, current }: NetworkProps): React.JSX.Element {
  const { y, wings, isVisible, valuePixels } = layout;
  const columns = columnsIn(layout);
  const isInView = (butterfly?: PlacedButterfly): butterfly is PlacedButterfly =>
    butterfly !== undefined &&
    columns.includes(butterfly.column) &&
    isVisible(butterfly.top) &&
    isVisible(butterfly.bottom);
  const wrong = study.fault?.butterfly;
  const shared = { study, layout };
  return (
    <g
      className={valuePixels ? 'network labelled' : 'network'}
      style={{ strokeWidth: Math.min(0.45 + layout.rowPixels / 16, 1.5) }}
    >
      <Frame {...shared} />
      {columns.map((column, slot) => {
        const parts: readonly (PlacedButterfly | Finish)[] = study.layers[column]?.butterflies ?? study.finishes;
        const count = countUpTo(parts, position, endOf);
        return <Wings key={slot} {...shared} column={column} count={count} />;
      })}
      {isInView(current) && (
        <g className="current">
          <path className="halo" d={wingsOf(layout, current)} />
          <path d={wingsOf(layout, current)} />
          {wings(current.column).flatMap((x, side) =>
            [current.top, current.bottom].map((wire, end) => <circle key={2 * side + end} cx={x} cy={y(wire)} r={3} />),
          )}
        </g>
      )}
      {valuePixels > 0 && <Labels {...shared} position={position} />}
      {isInView(wrong) && (
        <WrongMark x={(wings(wrong.column)[0] + wings(wrong.column)[1]) / 2} y={(y(wrong.top) + y(wrong.bottom)) / 2} />
      )}
    </g>
  );
}
