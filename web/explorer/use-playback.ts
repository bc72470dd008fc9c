import { useEffect, useState } from 'react';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import type { Runner, Side } from '../runner/runner.ts';

/** Cycles a second. */
export const SPEEDS = [1, 2, 5, 20, 100, 500, 2000, 10_000, 50_000, 200_000, 1_000_000];

const SPEED = { name: 'speed', codec: oneOf(SPEEDS) };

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

/** Several machines share one clock, so that they race. One alone moves at its average pace, in any excerpt. */
function advancer(runner: Runner, startCycle: number): (cycles: number) => void {
  const [first, second] = runner.getSnapshot().sides;
  const { position, cycle } = first!.recording.end;
  let [clock, owed] = [startCycle, 0];
  return (cycles) => {
    if (second) return runner.seekCycle((clock += cycles));
    owed += (cycles * position) / cycle;
    if (owed >= 1) runner.step(Math.floor(owed));
    owed %= 1;
  };
}

export function usePlayback(runner: Runner, sides: readonly Side[]): Playback {
  const [isPlaying, setIsPlaying] = useState(false);
  const [chosenSpeed, setSpeed] = useLinkState(SPEED, undefined);
  const length = Math.max(...sides.map(({ recording }) => recording.end.cycle));
  const speed = chosenSpeed ?? SPEEDS.find((each) => each * DEFAULT_SECONDS >= length) ?? SPEEDS.at(-1)!;

  useEffect(() => {
    if (!isPlaying) return;
    const startCycle = runner.isAtEnd ? 0 : Math.max(...runner.getSnapshot().sides.map(({ state }) => state.cycles));
    if (runner.isAtEnd) runner.seek(0);
    const advance = advancer(runner, startCycle);
    let previousTime = performance.now();
    let frame = requestAnimationFrame(function tick(time) {
      advance(speed * Math.min(Math.max(time - previousTime, 0) / 1000, LONGEST_FRAME_SECONDS));
      previousTime = time;
      if (runner.isAtEnd) setIsPlaying(false);
      else frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [runner, isPlaying, speed]);

  return { isPlaying, speed, setSpeed, toggle: () => setIsPlaying(!isPlaying), pause: () => setIsPlaying(false) };
}
