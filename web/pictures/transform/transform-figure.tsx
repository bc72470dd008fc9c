// What the pictures of a transform share: some wording, and the notice of a wrong butterfly.

import type { PlacedButterfly } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure, type PictureProps } from '../figure.tsx';
import { momentOf, type Study } from './study.ts';
import './transform.css';

/** Of a digit in the pictures' small type. */
export const CHARACTER_PIXELS = 6.4;

export const placeOf = ({ layer, top, bottom }: PlacedButterfly): string =>
  `layer ${layer}, a[${top}] and a[${bottom}]`;

export const moduloOf = ({ modulus }: Study): string => (modulus ? ` modulo ${decimal(modulus)}` : '');

interface TransformFigureProps extends React.ComponentProps<typeof Figure>, Pick<PictureProps, 'onSeek'> {
  readonly study: Study;
}

export function TransformFigure({
  study: { fault, butterflies },
  onSeek,
  ...figure
}: TransformFigureProps): React.JSX.Element {
  return (
    <div className="transform">
      {fault && (
        <p className="fault-notice" data-fault={fault.kind}>
          <span>
            <strong>✕ Butterfly {decimal(fault.butterfly.order + 1)} is the first that is wrong</strong> (
            {placeOf(fault.butterfly)}). {fault.reason} In all, {decimal(fault.spoiled.size)} of{' '}
            {decimal(butterflies.length)} are wrong or take a wrong value.
          </span>
          <button onClick={() => onSeek(momentOf(fault.butterfly))}>Go to it</button>
        </p>
      )}
      <Figure {...figure} />
    </div>
  );
}
