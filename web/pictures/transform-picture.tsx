import { countUpTo, regionsAt, type Butterfly, type Trace } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import { ButterflyDetail } from './butterfly-detail.tsx';
import { ButterflyNetwork } from './butterfly-network.tsx';
import './transform-picture.css';

interface TransformPictureProps {
  readonly trace: Trace;
  readonly butterflies: readonly Butterfly[];
  readonly position: number;
  readonly onSeek: (position: number) => void;
}

/** What the code is doing when it is in one of these regions and in no butterfly. */
const ASIDES: Readonly<Record<string, string>> = {
  twist: 'Multiplying each coefficient by its final factor',
  scale: 'Multiplying a coefficient by its final factor',
  reduce: 'Reducing a coefficient',
};

/** The index of the butterfly that the code is in, else of the last that it finished, else of the first. */
export function butterflyIndexAt(butterflies: readonly Butterfly[], position: number): number {
  // At the moment when one ends and the next begins, the finished one has more to show.
  const begun = countUpTo(butterflies, position - 1, ({ start }) => start.position);
  return Math.max(begun - 1, 0);
}

export function TransformPicture({ trace, butterflies, position, onSeek }: TransformPictureProps): React.JSX.Element {
  const index = butterflyIndexAt(butterflies, position);
  const butterfly = butterflies[index]!;
  const aside = regionsAt(trace, position)
    .map((region) => ASIDES[trace.regions[region]!.kind])
    .find(Boolean);
  return (
    <figure className="panel transform">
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
