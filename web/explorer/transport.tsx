import { useMemo, type ReactNode } from 'react';
import { describeRegion } from '../../library/index.ts';
import { shortText } from '../links/codecs.ts';
import { useMode } from '../links/modes.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import type { Runner, Side } from '../runner/runner.ts';
import { INSTRUCTION, MACRO, stridesOf } from '../runner/strides.ts';
import { SPEEDS, usePlayback } from './use-playback.ts';
import { useShortcuts } from './use-shortcuts.ts';
import './transport.css';

interface TransportProps {
  readonly runner: Runner;
  readonly sides: readonly Side[];
  /** More controls, which stand at its end. */
  readonly children: ReactNode;
}

const STRIDE = { name: 'over', codec: shortText };

/** Paths in a square of 16. */
const ICONS = {
  Reset: 'M3.5 3v10M13 3.5 6.5 8l6.5 4.5z',
  'Step back': 'M13 8H3M7 4 3 8l4 4',
  Step: 'M3 8h10M9 4l4 4-4 4',
  Over: 'M2 11a6 6 0 0 1 11.5-2M14 5v4.5H9.5',
  Play: 'M4.5 3v10l8.5-5z',
  Pause: 'M5 3v10M11 3v10',
  Run: 'M12.5 3v10M3 3.5 9.5 8 3 12.5z',
};

interface Action {
  readonly name: keyof typeof ICONS;
  readonly keys: string;
  readonly isIdle: boolean;
  readonly act: () => void;
}

/** An idle button stays enabled, so that it keeps the focus. */
function ActionButton({ action: { name, keys, isIdle, act } }: { readonly action: Action }): React.JSX.Element {
  const keyCaps = keys.replace('ArrowLeft', '←').replace('ArrowRight', '→').replace('+', ' ');
  return (
    <button
      className={name === 'Step' ? 'primary' : undefined}
      data-idle={isIdle || undefined}
      aria-keyshortcuts={keys}
      title={`${name} (${keyCaps})`}
      onClick={act}
    >
      <svg viewBox="0 0 16 16" aria-hidden>
        <path d={ICONS[name]} />
      </svg>
      {name}
    </button>
  );
}

interface Moves {
  readonly position: number;
  readonly length: number;
  readonly isAtEnd: boolean;
  readonly isPlaying: boolean;
  readonly toggle: () => void;
  readonly seek: (position: number) => void;
  readonly step: (by: number) => void;
}

export function movesOf({ position, length, isAtEnd, isPlaying, toggle, seek, step }: Moves): Action[] {
  return [
    { name: 'Reset', keys: 'Home', isIdle: position === 0, act: () => seek(0) },
    { name: 'Step back', keys: 'ArrowLeft', isIdle: position === 0, act: () => step(-1) },
    { name: 'Step', keys: 'ArrowRight', isIdle: isAtEnd, act: () => step(1) },
    { name: isPlaying ? 'Pause' : 'Play', keys: 'Space', isIdle: false, act: toggle },
    { name: 'Run', keys: 'End', isIdle: isAtEnd, act: () => seek(length) },
  ];
}

export function Buttons({ actions }: { readonly actions: readonly Action[] }): React.JSX.Element {
  return (
    <div className="transport-buttons">
      {actions.map((action) => (
        <ActionButton key={action.keys} action={action} />
      ))}
    </div>
  );
}

interface TimelineProps extends Pick<Moves, 'position' | 'length'> {
  /** What a position counts. */
  readonly unit: string;
  readonly onSeek: (position: number) => void;
}

export function Timeline({ unit, position, length, onSeek }: TimelineProps): React.JSX.Element {
  return (
    <div className="timeline">
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${unit} ${position} of ${length}`}
        max={length}
        value={position}
        onChange={(event) => onSeek(event.target.valueAsNumber)}
      />
      <span style={{ minWidth: `${2 * decimal(length).length + 1}ch` }}>
        {decimal(position)} / {decimal(length)}
      </span>
    </div>
  );
}

/** The controls that move all of an explorer's machines through their runs. */
export function Transport({ runner, sides, children }: TransportProps): React.JSX.Element {
  const length = Math.max(...sides.map(({ recording }) => recording.end.position));
  const position = Math.max(...sides.map(({ state }) => state.instructions));
  const isAtEnd = sides.every(({ recording, state }) => state.instructions === recording.end.position);
  const { isPlaying, speed, setSpeed, toggle, pause } = usePlayback(runner, sides);
  const { recording } = sides[0]!;
  const isTalk = useMode() === 'present';
  const finest = isTalk ? INSTRUCTION : MACRO;
  const [stride, setStride] = useLinkState(STRIDE, finest);
  const strides = useMemo(() => [...new Set([finest, ...stridesOf(recording), stride])], [finest, recording, stride]);

  const pausing = (move: () => void) => (): void => {
    pause();
    move();
  };
  const seek = (to: number): void => pausing(() => runner.seek(to))();
  const step = (by: number): void => pausing(() => runner.step(by))();
  const actions = movesOf({ position, length, isAtEnd, isPlaying, toggle, seek, step });
  const over: Action = {
    name: 'Over',
    keys: 'Shift+ArrowRight',
    isIdle: isAtEnd,
    act: pausing(() => runner.stepOver(stride)),
  };
  const backOver = { keys: 'Shift+ArrowLeft', act: pausing(() => runner.stepBackOver(stride)) };
  // A presenter's clicker sends these.
  const pageKeys = [
    { ...over, keys: 'PageDown' },
    { ...backOver, keys: 'PageUp' },
  ];
  useShortcuts([...actions, over, backOver, ...(isTalk ? pageKeys : [])]);

  return (
    <div className="transport" role="group" aria-label="Controls">
      <Buttons actions={actions} />
      <div className="stride">
        <ActionButton action={over} />
        <select aria-label="What to step over" value={stride} onChange={(event) => setStride(event.target.value)}>
          {strides.map((each) => (
            <option key={each} value={each}>
              {describeRegion(each).label}
            </option>
          ))}
        </select>
      </div>
      <Timeline unit="instruction" position={position} length={length} onSeek={seek} />
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.target.value))}>
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each < 1000 ? `${each} Hz` : each < 1e6 ? `${each / 1000} kHz` : `${each / 1e6} MHz`}
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
