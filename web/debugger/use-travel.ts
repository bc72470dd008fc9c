// Moves through a run by searching it. A search is given up when the run or the moment changes.

import { useEffect, useRef, useState } from 'react';
import type { Found, SearchProgress } from '../../library/index.ts';
import type { DebugSession, Goal } from './session.ts';
import type { Target } from './target.ts';

export interface Journey {
  readonly goal: Goal;
  /** What to say on arriving, or on finding nothing. */
  readonly describe: (found: Found | undefined) => string;
  /** Where to go on finding nothing. By default, nowhere. */
  readonly otherwise?: number;
}

export interface Travel {
  readonly start: (journey: Journey) => void;
  readonly cancel: () => void;
  readonly isSearching: boolean;
  /** Only once a search has taken a noticeable time. */
  readonly progress?: Partial<SearchProgress>;
  readonly message?: string;
}

const UNNOTICED_MILLISECONDS = 150;

let searches = 0;

export function useTravel(target: Target, position: number): Travel {
  const [search, setSearch] = useState<{ progress?: Travel['progress'] }>();
  const [said, setSaid] = useState<{ target: Target; position: number; message: string }>();
  const current = useRef<Journey>(undefined);
  useEffect(() => () => void (current.current = undefined), [target, position]);

  const arrive = (journey: Journey, found?: Found): void => {
    const destination = found?.position ?? journey.otherwise ?? position;
    current.current = undefined;
    setSaid({ target, position: destination, message: journey.describe(found) });
    target.seek(destination);
  };
  const follow = async (journey: Journey): Promise<void> => {
    const noticedAt = performance.now() + UNNOTICED_MILLISECONDS;
    const number = ++searches;
    const advance = (): Promise<ReturnType<DebugSession['search']>> =>
      target.ask('search', number, journey.goal, position);
    let outcome = await advance();
    for (; current.current === journey && !outcome.done; outcome = await advance()) {
      if (performance.now() > noticedAt) setSearch({ progress: { ...outcome.value } });
    }
    if (current.current === journey && outcome.done) arrive(journey, outcome.value);
  };
  const stop = (message: string): void => {
    current.current = undefined;
    setSaid({ target, position, message });
  };

  return {
    start(journey) {
      current.current = journey;
      setSearch({});
      setSaid(undefined);
      void follow(journey)
        .catch((error: Error) => stop(error.message))
        .finally(() => current.current ?? setSearch(undefined));
    },
    cancel: () => stop('Cancelled.'),
    isSearching: search !== undefined,
    progress: search?.progress,
    message: said?.target === target && said.position === position ? said.message : undefined,
  };
}

/** To the instruction that last wrote something. */
export function writerOf(name: string, what: Omit<Extract<Goal, { directions: unknown }>, 'directions'>): Journey {
  return {
    goal: { ...what, directions: ['backwards'] },
    describe: (found) =>
      found ? `The next instruction writes ${name}.` : `Nothing has written ${name} since the call began.`,
  };
}
