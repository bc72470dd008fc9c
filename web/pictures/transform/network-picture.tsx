import { useMemo } from 'react';
import { butterfliesOf, countUpTo, regionsAt, type Butterfly } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import type { PictureProps } from '../figure.tsx';
import { ButterflyDetail } from './butterfly-detail.tsx';
import { ButterflyNetwork } from './butterfly-network.tsx';
import './transform-picture.css';

/** What the code is doing when it is in one of these regions and in no butterfly. */
const ASIDES: Readonly<Record<string, string>> = {
  twist: 'Multiplying each coefficient by its final factor',
  scale: 'Multiplying a coefficient by its final factor',
  reduce: 'Reducing a coefficient',
};

/** The index of the butterfly that the code is in, else of the last that it finished, else of the first. */
function butterflyIndexAt(butterflies: readonly Butterfly[], position: number): number {
  // At the moment when one ends and the next begins, the finished one has more to show.
  const begun = countUpTo(butterflies, position - 1, ({ start }) => start.position);
  return Math.max(begun - 1, 0);
}

export default function NetworkPicture({
  side: {
    recording: { trace },
    position,
  },
  onSeek,
}: PictureProps): React.JSX.Element {
  const butterflies = useMemo(() => butterfliesOf(trace), [trace]);
  const index = butterflyIndexAt(butterflies, position);
  const butterfly = butterflies[index]!;
  const aside = regionsAt(trace, position)
    .map((region) => ASIDES[trace.regions[region]!.kind])
    .find(Boolean);
  return (
    <figure className="transform">
      <figcaption>
        <h2>
          Butterfly {decimal(index + 1)} of {decimal(butterflies.length)}, in layer {butterfly.layer}
        </h2>
        {aside ?? 'Click the network to go to a butterfly'}.
      </figcaption>
      <ButterflyDetail trace={trace} butterfly={butterfly} position={position} />
      <ButterflyNetwork
        butterflies={butterflies}
        current={aside ? undefined : butterfly}
        position={position}
        onSeek={onSeek}
      />
    </figure>
  );
}
