import { useEffect, useEffectEvent, useState } from 'react';
import { Buttons, movesOf, Timeline } from '../../explorer/transport.tsx';
import { useShortcuts } from '../../explorer/use-shortcuts.ts';
import { oneOf } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';

interface ClockControlsProps {
  readonly clock: number;
  readonly length: number;
  readonly onSeek: (clock: number) => void;
}

/** Clocks a second. */
const SPEEDS = [1, 2, 5, 20];
const SPEED = { name: 'speed', codec: oneOf(SPEEDS) };

/** The explorer's controls, for a recording that is indexed by clock. */
export function ClockControls({ clock, length, onSeek }: ClockControlsProps): React.JSX.Element {
  const [isPlaying, setIsPlaying] = useState(false);
  const [speed, setSpeed] = useLinkState(SPEED, 5);
  const advance = useEffectEvent(() => (clock < length ? onSeek(clock + 1) : setIsPlaying(false)));
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => advance(), 1000 / speed);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);

  const seek = (to: number): void => {
    setIsPlaying(false);
    onSeek(Math.min(Math.max(to, 0), length));
  };
  const toggle = (): void => {
    if (!isPlaying && clock === length) onSeek(0);
    setIsPlaying(!isPlaying);
  };
  const step = (by: number): void => seek(clock + by);
  const actions = movesOf({ position: clock, length, isAtEnd: clock === length, isPlaying, toggle, seek, step });
  useShortcuts(actions);
  return (
    <div className="transport clock-controls" role="group" aria-label="Controls">
      <Buttons actions={actions} />
      <Timeline unit="clock" position={clock} length={length} onSeek={seek} />
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.target.value))}>
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each} Hz
          </option>
        ))}
      </select>
    </div>
  );
}
