// A long list of which only the rows in sight are in the document.

import { useLayoutEffect, useRef, useState, type RefObject, type UIEvent } from 'react';

export const ROW_PIXELS = 19;
/** As many as a view's greatest height can show in part. */
export const VISIBLE_ROWS = 19;
/** As many as its least height shows. */
const FEWEST_ROWS = 12;
/** Where among the visible rows the focus is put when it has left them. */
const RESTING_ROW = 4;

interface FollowingScroll {
  /** The first row in sight. */
  readonly first: number;
  readonly scrollerProps: {
    readonly ref: RefObject<HTMLDivElement | null>;
    readonly tabIndex: number;
    readonly onScroll: (event: UIEvent) => void;
  };
}

/** Keeps the row `focus` between two of the visible rows. A reader may scroll away, and is brought back when it moves. */
export function useFollowingScroll(
  focus: number,
  rowCount: number,
  [highest, lowest]: readonly [number, number] = [2, 10],
): FollowingScroll {
  const [view, setView] = useState({ focus: -1, first: 0, followed: 0 });
  if (view.focus !== focus) {
    const isInSight = focus >= view.first + highest && focus <= view.first + lowest;
    const first = isInSight ? view.first : Math.max(Math.min(focus - RESTING_ROW, rowCount - FEWEST_ROWS), 0);
    setView({ focus, first, followed: isInSight ? view.followed : view.followed + 1 });
  }
  const ref = useRef<HTMLDivElement>(null);
  const scrolledFor = useRef(0);
  useLayoutEffect(() => {
    if (scrolledFor.current !== view.followed) ref.current!.scrollTop = view.first * ROW_PIXELS;
    scrolledFor.current = view.followed;
  }, [view]);
  const onScroll = ({ currentTarget }: UIEvent): void => {
    const first = Math.floor(currentTarget.scrollTop / ROW_PIXELS + 0.05);
    if (first !== view.first) setView({ ...view, first });
  };
  // A list that is taller than the fewest rows cannot scroll that far, and one that has shrunk may not either.
  const first = Math.max(Math.min(view.first, rowCount - VISIBLE_ROWS), 0);
  return { first, scrollerProps: { ref, tabIndex: 0, onScroll } };
}
