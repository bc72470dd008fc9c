import { decimal } from '../numbers.tsx';
import { lengthOf, type Runner, type Side } from '../runner/runner.ts';
import { SPEEDS, usePlayback } from './use-playback.ts';
import { useShortcuts } from './use-shortcuts.ts';
import './transport.css';

interface TransportProps {
  readonly runner: Runner;
  readonly sides: readonly Side[];
}

/** Paths in a square of 16. */
const ICONS = {
  reset: 'M3.5 3v10M13 3.5 6.5 8l6.5 4.5z',
  back: 'M13 8H3M7 4 3 8l4 4',
  step: 'M3 8h10M9 4l4 4-4 4',
  over: 'M2 11a6 6 0 0 1 11.5-2M14 5v4.5H9.5',
  play: 'M4.5 3v10l8.5-5z',
  pause: 'M5 3v10M11 3v10',
  run: 'M12.5 3v10M3 3.5 9.5 8 3 12.5z',
};

const KEY_CAPS: Readonly<Record<string, string>> = { ArrowLeft: '←', ArrowRight: '→', 'Shift+ArrowRight': 'Shift →' };

/** The controls that move all of an explorer's machines through their runs. */
export function Transport({ runner, sides }: TransportProps): React.JSX.Element {
  const length = Math.max(...sides.map(({ recording }) => lengthOf(recording)));
  const position = Math.max(...sides.map(({ state }) => state.instructions));
  const isAtEnd = sides.every(({ recording, state }) => state.instructions === lengthOf(recording));
  const { isPlaying, speed, setSpeed, toggle, pause } = usePlayback(runner, length);
  const pausing = (move: () => void) => (): void => {
    pause();
    move();
  };
  const actions = [
    { name: 'Reset', icon: ICONS.reset, keys: 'Home', isIdle: position === 0, act: pausing(() => runner.seek(0)) },
    {
      name: 'Step back',
      icon: ICONS.back,
      keys: 'ArrowLeft',
      isIdle: position === 0,
      act: pausing(() => runner.step(-1)),
    },
    { name: 'Step', icon: ICONS.step, keys: 'ArrowRight', isIdle: isAtEnd, act: pausing(() => runner.step(1)) },
    {
      name: 'Over macro',
      icon: ICONS.over,
      keys: 'Shift+ArrowRight',
      isIdle: isAtEnd,
      act: pausing(() => runner.stepOverMacro()),
    },
    {
      name: isPlaying ? 'Pause' : 'Play',
      icon: isPlaying ? ICONS.pause : ICONS.play,
      keys: 'Space',
      isIdle: false,
      act: toggle,
    },
    { name: 'Run', icon: ICONS.run, keys: 'End', isIdle: isAtEnd, act: pausing(() => runner.seek(length)) },
  ];
  useShortcuts(actions);

  return (
    <div className="transport" role="group" aria-label="Controls">
      <div className="transport-buttons">
        {actions.map(({ name, icon, keys, isIdle, act }) => (
          // An idle button stays enabled, so that it keeps the focus.
          <button
            key={keys}
            className={name === 'Step' ? 'primary' : undefined}
            data-idle={isIdle || undefined}
            aria-keyshortcuts={keys}
            title={`${name} (${KEY_CAPS[keys] ?? keys})`}
            onClick={act}
          >
            <svg viewBox="0 0 16 16" aria-hidden>
              <path d={icon} />
            </svg>
            {name}
          </button>
        ))}
      </div>
      <select
        aria-label="Instructions a second"
        value={speed}
        onChange={(event) => setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {decimal(each)} / s
          </option>
        ))}
      </select>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`instruction ${position} of ${length}`}
        max={length}
        value={position}
        onChange={(event) => pausing(() => runner.seek(event.target.valueAsNumber))()}
      />
      <span className="transport-position" style={{ minWidth: `${2 * decimal(length).length + 2}ch` }}>
        {decimal(position)} / {decimal(length)}
      </span>
    </div>
  );
}
