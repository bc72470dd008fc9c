import { memo, useMemo } from 'react';
import { countUpTo, type PlacedButterfly } from '../../../library/index.ts';
import { countOf, decimal } from '../../numbers.tsx';
import type { PictureProps } from '../figure.tsx';
import { arrows, keyed } from '../keys.ts';
import { clamp, firstFitting } from '../layout.ts';
import { WrongMark } from '../marks.tsx';
import { pointIn } from '../pointer.ts';
import type { Group, Pass } from './passes.ts';
import { endOf, momentOf, studyAt, type Study } from './study.ts';
import { CHARACTER_PIXELS, placeOf, TransformFigure } from './transform-figure.tsx';

const LEFT = 46;
const MAP_TOP = 22;
const TALLEST_MAP = 256;
const TALLEST_ROW = 24;
const TALLEST_GROUP = 192;
const HEADING_PIXELS = 76;
const LONGEST_NUMBERED_GROUP = 32;
/** Code that names no passes is one group, of which no more butterflies than this could be told apart. */
const LONGEST_DRAWN_GROUP = 256;

/** The map of the whole transform: time across, in butterflies, and the array downwards. */
interface Chart {
  readonly x: (order: number) => number;
  readonly y: (wire: number) => number;
  readonly height: number;
  /** There is room to name every wire, and to tie each butterfly's two dots. */
  readonly isSparse: boolean;
}

function chartOf({ size, butterflies }: Study, width: number): Chart {
  const height = Math.min(size * TALLEST_ROW, TALLEST_MAP);
  return {
    height,
    isSparse: height / size > 12,
    x: (order) => LEFT + ((order + 0.5) * (width - LEFT)) / butterflies.length,
    y: (wire) => MAP_TOP + ((Math.min(wire, size - 1) + 0.5) * height) / size,
  };
}

const dotsOf = ({ x, y }: Chart, { order, top, bottom }: PlacedButterfly): string =>
  [top, bottom].map((wire) => `M${x(order).toFixed(1)} ${y(wire).toFixed(1)}h0`).join('');

const tieOf = ({ x, y }: Chart, { order, top, bottom }: PlacedButterfly): string =>
  `M${x(order)} ${y(top)}V${y(bottom)}`;

interface PassMarksProps {
  readonly chart: Chart;
  readonly pass: Pass;
  readonly doneCount: number;
}

const PassMarks = memo(function PassMarks({ chart, pass: { butterflies, name }, doneCount }: PassMarksProps) {
  const dots = useMemo(() => butterflies.map((butterfly) => dotsOf(chart, butterfly)), [chart, butterflies]);
  const [left, right] = [chart.x(butterflies[0]!.order - 0.5), chart.x(butterflies.at(-1)!.order + 0.5)];
  const label = firstFitting([name, name.replace(/^\D+/, '')], right - left + 6, CHARACTER_PIXELS);
  return (
    <g data-role="operand">
      <rect
        className="band"
        x={left + 1}
        y={MAP_TOP - 4}
        width={Math.max(right - left - 2, 1)}
        height={chart.height + 8}
        rx={4}
      />
      <text className="axis" x={(left + right) / 2} y={7}>
        {label}
      </text>
      {chart.isSparse && <path className="tie" d={butterflies.map((each) => tieOf(chart, each)).join('')} />}
      <path className="pending" d={dots.slice(doneCount).join('')} />
      <path className="done" d={dots.slice(0, doneCount).join('')} />
    </g>
  );
});

interface GroupMarksProps extends Pick<PictureProps, 'onSeek'> {
  readonly study: Study;
  readonly group: Group;
  readonly current: PlacedButterfly;
  readonly doneCount: number;
  readonly width: number;
  readonly rowPixels: number;
}

/** A group's wires, and its butterflies from left to right in the code's order. */
const GroupMarks = memo(function GroupMarks(props: GroupMarksProps) {
  const { study, group, current, doneCount, width, rowPixels, onSeek } = props;
  const { wires } = group;
  const first = Math.floor(group.butterflies.indexOf(current) / LONGEST_DRAWN_GROUP) * LONGEST_DRAWN_GROUP;
  const butterflies = group.butterflies.slice(first, first + LONGEST_DRAWN_GROUP);
  const pitch = (width - LEFT) / butterflies.length;
  const y = (wire: number): number => (wires.indexOf(wire) + 0.5) * rowPixels;
  const height = wires.length * rowPixels;
  const isNumbered = butterflies.length <= LONGEST_NUMBERED_GROUP;
  return (
    <g className="group" data-role="operand">
      {rowPixels > 2 && <path className="wires" d={wires.map((wire) => `M${LEFT} ${y(wire)}H${width}`).join('')} />}
      {rowPixels > 10 &&
        wires.map((wire, slot) => (
          <text key={slot} className="row-name" x={LEFT - 6} y={y(wire)}>
            a[{wire}]
          </text>
        ))}
      <text className="row-name" x={LEFT - 6} y={height + 10}>
        layer
      </text>
      {butterflies.map((butterfly, slot) => {
        const [x, upper, lower] = [LEFT + (slot + 0.5) * pitch, y(butterfly.top), y(butterfly.bottom)];
        const reach = Math.min(pitch * 0.36, 40);
        return (
          <g
            key={slot}
            className={butterfly === current ? 'current' : undefined}
            onClick={() => onSeek(momentOf(butterfly))}
          >
            <title>{placeOf(butterfly)}</title>
            <rect className="target" x={x - pitch / 2} width={pitch} height={height + 18} />
            <path
              className={first + slot < doneCount ? 'done' : 'pending'}
              d={`M${x - reach} ${upper}L${x + reach} ${lower}M${x - reach} ${lower}L${x + reach} ${upper}`}
            />
            <text className="axis" x={x} y={height + 10}>
              {isNumbered && butterfly.layer}
            </text>
            {butterfly === study.fault?.butterfly && <WrongMark x={x} y={(upper + lower) / 2} />}
          </g>
        );
      })}
    </g>
  );
});

interface DrawingProps extends Pick<GroupMarksProps, 'study' | 'group' | 'current' | 'width' | 'onSeek'> {
  readonly pass: Pass;
  readonly position: number;
}

function Drawing({ study, pass, group, current, position, width, onSeek }: DrawingProps): React.JSX.Element {
  const { size, butterflies, fault } = study;
  const chart = useMemo(() => chartOf(study, width), [study, width]);
  const passes = useMemo(() => study.passes.filter((each) => each.butterflies.length > 0), [study]);
  const mostWires = useMemo(
    () => Math.max(...passes.flatMap(({ groups }) => groups.map(({ wires }) => wires.length))),
    [passes],
  );
  const { x, y, height, isSparse } = chart;
  const rowPixels = Math.min(TALLEST_GROUP / mostWires, 2 * TALLEST_ROW);
  const groupY = MAP_TOP + height + HEADING_PIXELS;
  const goTo = (butterfly?: PlacedButterfly): void => butterfly && onSeek(momentOf(butterfly));
  const goToGroup = (offset: number): void => {
    const groups = passes.flatMap((each) => each.groups);
    goTo(groups[groups.indexOf(group) + offset]?.butterflies[0]);
  };
  const onClick = (event: React.MouseEvent): void => {
    const share = (pointIn(event.currentTarget, event)[0] - LEFT) / (width - LEFT);
    goTo(butterflies[clamp(Math.floor(share * butterflies.length), 0, butterflies.length - 1)]);
  };
  const keys = keyed(
    'The order of the butterflies. Left and right go by butterfly; up and down go by group.',
    arrows((sign) => goTo(butterflies[current.order + sign]), goToGroup),
  );
  const doneIn = (part: Pass | Group): number => countUpTo(part.butterflies, position, endOf);

  return (
    <svg className="order" width={width} height={groupY + mostWires * rowPixels + 20} {...keys}>
      <g className="map" style={{ strokeWidth: clamp(height / size / 2, 1.8, 8) }}>
        {passes.map((each, slot) => (
          <PassMarks key={slot} chart={chart} pass={each} doneCount={doneIn(each)} />
        ))}
      </g>
      {(isSparse ? [...Array(size).keys()] : [0, size / 4, size / 2, (3 * size) / 4, size - 1]).map((wire, slot) => (
        <text key={slot} className="row-name" x={LEFT - 6} y={y(wire)}>
          a[{wire}]
        </text>
      ))}
      <text className="axis" x={(LEFT + width) / 2} y={MAP_TOP + height + 18}>
        the two coefficients of each butterfly, from first to last
      </text>
      <g className="current">
        <path d={tieOf(chart, current)} />
        {[current.top, current.bottom].map((wire, slot) => (
          <circle key={slot} cx={x(current.order)} cy={y(wire)} r={isSparse ? 6 : 3.5} />
        ))}
      </g>
      {fault && <WrongMark x={x(fault.butterfly.order)} y={(y(fault.butterfly.top) + y(fault.butterfly.bottom)) / 2} />}
      <rect className="target" x={LEFT} y={MAP_TOP} width={width - LEFT} height={height} onClick={onClick} />
      <text className="heading" y={groupY - 16}>
        Group {pass.groups.indexOf(group) + 1} of {pass.groups.length} in {pass.name}
      </text>
      <g transform={`translate(0 ${groupY})`}>
        <GroupMarks {...{ study, group, current, width, rowPixels, onSeek }} doneCount={doneIn(group)} />
      </g>
    </svg>
  );
}

/** The butterflies in the order in which the code visits them, and the few that it does between a load and a store. */
export default function OrderPicture({ side: { recording, position }, onSeek }: PictureProps): React.JSX.Element {
  const { study, current } = studyAt(recording, position);
  const pass = study.passes.find(({ butterflies }) => (butterflies.at(-1)?.order ?? -1) >= current.order)!;
  const group = pass.groups.find(({ butterflies }) => butterflies.includes(current))!;
  const work = `${pass.layerCount > 1 ? 'merges' : 'does'} ${pass.name}, on ${countOf(group.wires.length, 'coefficient')} at a time`;
  return (
    <TransformFigure
      study={study}
      onSeek={onSeek}
      title="The order of the code"
      caption={`This pass ${work}. Butterfly ${decimal(current.order + 1)} is in ${placeOf(current)}.`}
    >
      {(width) => <Drawing {...{ study, pass, group, current, position, width, onSeek }} />}
    </TransformFigure>
  );
}
