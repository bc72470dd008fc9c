// The frame of every picture: a caption that says in words what it shows now, and a way to save it.

import type { ReactNode } from 'react';
import type { Side } from '../runner/runner.ts';
import { savePicture } from './export.ts';
import { answering } from './keys.ts';
import { useWidth } from './use-width.ts';
import './figure.css';

export interface PictureProps {
  readonly side: Side;
  /** Takes a position counted from the start of the side's trace. */
  readonly onSeek: (position: number) => void;
}

interface FigureProps {
  readonly title: string;
  /** The picture's text equivalent. */
  readonly caption: ReactNode;
  /** Draws one `svg` of that many pixels across. */
  readonly children: (width: number) => ReactNode;
}

export function Figure({ title, caption, children }: FigureProps): React.JSX.Element {
  const [frame, width] = useWidth<HTMLDivElement>();
  return (
    <figure className="picture">
      <figcaption>
        <span className="saving">
          {(['svg', 'png'] as const).map((format) => (
            <button
              key={format}
              aria-label={`Save this picture as ${format.toUpperCase()}`}
              title={`Save as ${format.toUpperCase()}`}
              onClick={() => void savePicture(frame.current!.querySelector('svg')!, title, format)}
            >
              {format.toUpperCase()}
            </button>
          ))}
        </span>
        <strong>{title}.</strong> {caption}
      </figcaption>
      <div ref={frame} className="drawing">
        {width > 0 && children(width)}
      </div>
    </figure>
  );
}

interface SeekTargetProps extends Omit<React.SVGProps<SVGGElement>, 'onClick'> {
  /** What it is. This is also its tooltip. */
  readonly label: string;
  readonly onSeek: () => void;
}

/** A part of a picture that leads to the moment when it is computed, by pointer or keyboard. */
export function SeekTarget({ label, onSeek, children, ...group }: SeekTargetProps): React.JSX.Element {
  const onKeyDown = answering({ Enter: () => onSeek(), ' ': () => onSeek() });
  return (
    <g role="button" tabIndex={0} onClick={onSeek} onKeyDown={onKeyDown} {...group}>
      <title>{label}</title>
      {children}
    </g>
  );
}
