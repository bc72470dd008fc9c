import { useEffect, useState } from 'react';
import type { Runner } from '../runner/runner.ts';

/** Instructions a second. */
export const SPEEDS = [1, 2, 5, 20, 100, 500, 2000, 10_000, 50_000];

/** By default, a whole run plays in no more than this. */
const DEFAULT_SECONDS = 20;
/** A tab in the background gets no frames, and should not leap ahead when it returns. */
const LONGEST_FRAME_SECONDS = 0.1;

export interface Playback {
  readonly isPlaying: boolean;
  readonly speed: number;
  readonly setSpeed: (speed: number) => void;
  readonly toggle: () => void;
  readonly pause: () => void;
}

export function usePlayback(runner: Runner, length: number): Playback {
  const [isPlaying, setIsPlaying] = useState(false);
  const [chosenSpeed, setSpeed] = useState<number>();
  const speed = chosenSpeed ?? SPEEDS.find((each) => each * DEFAULT_SECONDS >= length) ?? SPEEDS.at(-1)!;

  useEffect(() => {
    if (!isPlaying) return;
    // The first step comes at once, so that the button is seen to work.
    let [owed, previousTime] = [1, performance.now()];
    let frame = requestAnimationFrame(function advance(time) {
      owed += speed * Math.min(Math.max(time - previousTime, 0) / 1000, LONGEST_FRAME_SECONDS);
      previousTime = time;
      if (owed >= 1) runner.step(Math.floor(owed));
      owed %= 1;
      if (runner.isAtEnd) setIsPlaying(false);
      else frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [runner, isPlaying, speed]);

  const toggle = (): void => {
    if (!isPlaying && runner.isAtEnd) runner.seek(0);
    setIsPlaying(!isPlaying);
  };
  return { isPlaying, speed, setSpeed, toggle, pause: () => setIsPlaying(false) };
}
