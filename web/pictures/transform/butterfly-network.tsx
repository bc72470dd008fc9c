import { scaleLinear } from 'd3-scale';
import { memo, useMemo } from 'react';
import { countUpTo, type Butterfly } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { useWidth } from '../use-width.ts';

interface ButterflyNetworkProps {
  readonly butterflies: readonly Butterfly[];
  readonly current?: Butterfly;
  readonly position: number;
  readonly onSeek: (position: number) => void;
}

const MARGIN = { left: 30, right: 8, top: 24, bottom: 8 };
const HEIGHT = 542;
const INDEX_TICKS = 4;

type Scale = ReturnType<typeof scaleLinear<number, number>>;

interface Scales {
  /** By layer, and by coefficient. */
  readonly x: Scale;
  readonly y: Scale;
}

const endOf = ({ end }: Butterfly): number => end?.position ?? Infinity;

function wings({ x, y }: Scales, { layer, top, bottom }: Butterfly): string {
  const [left, right, upper, lower] = [x(layer) + 2, x(layer + 1) - 2, y(top), y(bottom)].map((each) =>
    each.toFixed(1),
  );
  return `M${left} ${upper}L${right} ${lower}M${left} ${lower}L${right} ${upper}`;
}

interface LayerProps {
  readonly scales: Scales;
  /** In the order in which the code finishes them. */
  readonly butterflies: readonly Butterfly[];
  readonly doneCount: number;
}

/** Two paths for a whole layer, redrawn only while the code is at work in it. */
const Layer = memo(function Layer({ scales, butterflies, doneCount }: LayerProps) {
  const paths = useMemo(() => butterflies.map((butterfly) => wings(scales, butterfly)), [scales, butterflies]);
  return (
    <>
      <path className="pending" d={paths.slice(doneCount).join('')} />
      <path className="done" d={paths.slice(0, doneCount).join('')} />
    </>
  );
});

/** Every butterfly of the transform, filled in as the code finishes it. A click goes to the moment when one is finished. */
export function ButterflyNetwork({ butterflies, current, position, onSeek }: ButterflyNetworkProps): React.JSX.Element {
  const [frame, width] = useWidth<HTMLDivElement>();
  const { layers, size } = useMemo(() => {
    const layerCount = Math.max(...butterflies.map(({ layer }) => layer)) + 1;
    return {
      layers: Array.from({ length: layerCount }, (_, layer) => butterflies.filter((each) => each.layer === layer)),
      size: Math.max(...butterflies.map(({ bottom }) => bottom)) + 1,
    };
  }, [butterflies]);
  const scales = useMemo(
    () => ({
      x: scaleLinear([0, layers.length], [MARGIN.left, width - MARGIN.right]),
      y: scaleLinear([0, size - 1], [MARGIN.top, HEIGHT - MARGIN.bottom]),
    }),
    [layers, size, width],
  );
  const { x, y } = scales;

  const seekToPointer = ({ clientX, clientY, currentTarget }: React.MouseEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const index = Math.round(y.invert(clientY - top));
    const layer = layers[Math.floor(x.invert(clientX - left))];
    const clicked = layer?.find((butterfly) => butterfly.top === index || butterfly.bottom === index);
    if (clicked) onSeek(clicked.end?.position ?? clicked.start.position);
  };
  const done = `${decimal(countUpTo(butterflies, position, endOf))} of ${decimal(butterflies.length)} butterflies done`;

  return (
    <div ref={frame} className="network drawing">
      {width > 0 && (
        <svg
          width={width}
          height={HEIGHT}
          role="img"
          aria-label={`The butterfly network, with ${done}`}
          onClick={seekToPointer}
        >
          {Array.from({ length: INDEX_TICKS + 1 }, (_, tick) => Math.min((tick * size) / INDEX_TICKS, size - 1)).map(
            (index) => (
              <text key={index} className="row-name" x={MARGIN.left - 5} y={y(index)}>
                {index}
              </text>
            ),
          )}
          {layers.map((inLayer, layer) => (
            <g key={layer}>
              <text className="axis" x={x(layer + 0.5)} y={10}>
                {x(1) - x(0) > 48 ? `layer ${layer}` : layer}
              </text>
              <Layer scales={scales} butterflies={inLayer} doneCount={countUpTo(inLayer, position, endOf)} />
            </g>
          ))}
          {current && (
            <g className="current">
              <path className="halo" d={wings(scales, current)} />
              <path d={wings(scales, current)} />
              {[current.top, current.bottom].map((index) => (
                <circle key={index} cx={x(current.layer) + 2} cy={y(index)} r={3.5} />
              ))}
            </g>
          )}
        </svg>
      )}
    </div>
  );
}
