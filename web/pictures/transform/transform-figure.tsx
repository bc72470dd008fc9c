// What the pictures of a transform share: the notice of a wrong butterfly, its mark, and keys for many small parts.

import type { PlacedButterfly } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Figure, type PictureProps } from '../figure.tsx';
import { offsetIn, type Pointer } from '../pointer.ts';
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

export function FaultMark({ x, y }: { readonly x: number; readonly y: number }): React.JSX.Element {
  return (
    <g className="fault-mark" transform={`translate(${x} ${y})`}>
      <title>The first wrong butterfly</title>
      <circle r={8} />
      <path d="M-3-3l6 6m0-6l-6 6" />
    </g>
  );
}

/** Makes an `svg` one tab stop that answers these keys, so that the page's own shortcuts stand back. */
export function keyed(label: string, actions: Readonly<Record<string, () => void>>): React.SVGProps<SVGSVGElement> {
  return {
    role: 'application',
    tabIndex: 0,
    'aria-label': label,
    onKeyDown(event) {
      const isArrow = event.key.startsWith('Arrow');
      const isModified = event.ctrlKey || event.metaKey || event.altKey || (isArrow && event.shiftKey);
      if (isModified || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]!();
    },
  };
}

export type Point = readonly [x: number, y: number];

/** Where a pointer is, in the pixels of the `svg` that `element` is or lies in. */
export function pointIn(element: Element, pointer: Pointer): Point {
  return offsetIn(element.closest('svg')!, pointer);
}

export const clamp = (value: number, low: number, high: number): number => Math.max(Math.min(value, high), low);
