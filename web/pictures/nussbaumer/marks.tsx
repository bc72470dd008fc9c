// The marks that the Nussbaumer pictures share.

import { memo } from 'react';
import { countUpTo } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { SeekTarget } from '../figure.tsx';
import { answering, arrows } from '../keys.ts';
import { clamp } from '../layout.ts';
import { offsetIn } from '../pointer.ts';
import type { Piece, Word } from './pieces.ts';
import './nussbaumer.css';

export const largestOf = (words: readonly Word[]): number => Math.max(1, ...words.map(({ value }) => Math.abs(value)));

/** A cell this wide has room for a small number. */
const NUMBER_PIXELS = 44;

interface OutlinesProps {
  readonly words: readonly Word[];
  /** The latest position among the words that the code has so far, so that nothing is redrawn in between. */
  readonly knownUpTo: number;
  readonly largest: number;
  readonly width: number;
  readonly height: number;
}

export const latestKnown = (words: readonly Word[], position: number): number =>
  Math.max(-1, ...words.map((word) => (word.position <= position ? word.position : -1)));

const Outlines = memo(function Outlines({ words, knownUpTo, largest, width, height }: OutlinesProps) {
  const format = useFormat();
  const cell = width / words.length;
  const hasNumbers = cell >= NUMBER_PIXELS && largest < 1e5;
  const thickness = hasNumbers ? 10 : Math.max(cell * 0.6, 1);
  const left = (place: number): number => place * cell + (hasNumbers ? 6 : (cell - thickness) / 2);
  const outline = (isKnown: boolean): string =>
    words
      .map(({ value, position }, place) => {
        const tall = (-value / largest) * (height / 2 - 1);
        return position <= knownUpTo === isKnown
          ? `M${left(place).toFixed(1)} ${height / 2}v${tall.toFixed(1)}h${thickness.toFixed(1)}V${height / 2}`
          : '';
      })
      .join('');
  return (
    <>
      <rect className="lane" width={width} height={height} rx={3} />
      <path className="bars-to-come" d={outline(false)} />
      <path className="bars" d={outline(true)} />
      {hasNumbers &&
        words.map(({ value, position }, place) => (
          <text key={place} className="cell-number" x={left(place) + thickness + 5} y={height / 2}>
            {position <= knownUpTo ? format(value) : ''}
          </text>
        ))}
    </>
  );
});

interface BarsProps extends Omit<OutlinesProps, 'knownUpTo'> {
  readonly position: number;
  readonly onPick: (place: number) => void;
}

/** A row of words as bars, up for positive and down for negative. Those still to come are only outlined. */
export function Bars({ position, onPick, ...row }: BarsProps): React.JSX.Element {
  const { words, width } = row;
  const onClick = (event: React.MouseEvent): void =>
    onPick(clamp(Math.floor((offsetIn(event.currentTarget, event)[0] / width) * words.length), 0, words.length - 1));
  return (
    <g className="clickable" onClick={onClick}>
      <Outlines {...row} knownUpTo={latestKnown(words, position)} />
    </g>
  );
}

interface BoxProps {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height?: number;
  readonly label?: string;
  readonly role: string;
  readonly name: string;
  readonly word: Word;
  readonly position: number;
  readonly onSeek: (position: number) => void;
}

/** One word with its label. It is lit at the moment when the code has just produced it. */
export function Box({
  x,
  y,
  width,
  height = 36,
  label,
  role,
  name,
  word,
  position,
  onSeek,
}: BoxProps): React.JSX.Element {
  const format = useFormat();
  const text = word.position <= position ? format(word.value) : '…';
  const fontSize = Math.min(13, (width - 6) / (0.6 * text.length));
  return (
    <SeekTarget
      className={word.position === position ? 'box lit' : 'box'}
      data-role={role}
      data-word={name}
      transform={`translate(${x} ${y})`}
      label={`${label ?? name}: ${text}`}
      onSeek={() => onSeek(word.position)}
    >
      <rect width={width} height={height} rx={5} />
      {label && (
        <text className="box-label" x={width / 2} y={10}>
          {label}
        </text>
      )}
      <text className="box-value" x={width / 2} y={label ? height - 12 : height / 2} style={{ fontSize }}>
        {text}
      </text>
    </SeekTarget>
  );
}

interface ProgressProps {
  readonly pieces: readonly Piece[];
  readonly current: Piece;
  readonly firstWrong?: Piece;
  readonly position: number;
  readonly y: number;
  readonly width: number;
  readonly onSeek: (position: number) => void;
}

export const PROGRESS_PIXELS = 96;
const GRID_PIXELS = 63;

/** A square for each piece, in a column for each row of the polynomial. Arrow keys move through them. */
export function Progress({
  pieces,
  current,
  firstWrong,
  position,
  y,
  width,
  onSeek,
}: ProgressProps): React.JSX.Element {
  const perRow = pieces.filter(({ keys }) => keys.row === current.keys.row).length;
  const [across, down] = [width / (pieces.length / perRow), Math.min(GRID_PIXELS / perRow, 20)];
  const corner = (index: number): [number, number] => [Math.floor(index / perRow) * across, (index % perRow) * down];
  const squares = (from: number, to: number): string =>
    Array.from(
      { length: to - from },
      (_, offset) => `M${corner(from + offset).join(' ')}h${across - 2}v${down - 2}h${2 - across}z`,
    ).join('');
  const done = countUpTo(pieces, position, ({ end }) => end);
  const index = pieces.indexOf(current);
  const goTo = (target: number): void => onSeek(pieces[clamp(target, 0, pieces.length - 1)]!.end);
  const onKeyDown = answering(
    arrows(
      (sign) => goTo(index + sign * perRow),
      (sign) => goTo(index + sign),
    ),
  );
  const onClick = (event: React.MouseEvent): void => {
    const [x, y] = offsetIn(event.currentTarget, event);
    goTo(Math.floor(x / across) * perRow + Math.min(Math.floor(y / down), perRow - 1));
  };
  return (
    <g transform={`translate(0 ${y})`}>
      <text className="note" y={8}>
        {done} of {pieces.length} done, a column for each row
      </text>
      <g
        className="progress"
        transform="translate(0 22)"
        role="slider"
        tabIndex={0}
        aria-label="Progress"
        aria-valuemin={1}
        aria-valuemax={pieces.length}
        aria-valuenow={index + 1}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <rect className="target" width={width} height={perRow * down} />
        <path className="to-do" d={squares(done, pieces.length)} />
        <path className="finished" d={squares(0, done)} />
        <path className="cursor" d={squares(index, index + 1)} />
      </g>
      <WrongNote piece={firstWrong} position={position} x={width} y={8} onSeek={onSeek} />
    </g>
  );
}

interface WrongNoteProps {
  readonly piece?: Piece;
  readonly position: number;
  readonly x: number;
  readonly y: number;
  readonly onSeek: (position: number) => void;
}

/** Leads to the first piece whose results do not follow from its inputs. */
export function WrongNote({ piece, position, x, y, onSeek }: WrongNoteProps): React.JSX.Element | undefined {
  if (!piece) return undefined;
  const { layer, index, row } = piece.keys;
  const text = `✗ First wrong: ${layer === undefined ? `row ${row}` : `layer ${layer}, row ${index}`}${position === piece.end ? ', here' : ''}`;
  return (
    <SeekTarget className="wrong" label={text} onSeek={() => onSeek(piece.end)}>
      <text x={x} y={y}>
        {text}
      </text>
    </SeekTarget>
  );
}
