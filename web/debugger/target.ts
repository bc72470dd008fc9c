// The machine that is being debugged, and how views ask its worker about it.

import { useEffect, useMemo, useRef, useState } from 'react';
import type { ExplorerAccess } from '../explorer/explorer-context.ts';
import type { RunRequest } from '../runner/machines.ts';
import type { DebugSession } from './session.ts';

/** It is a new object for each run. */
export interface Target {
  /** Which of the explorer's machines it is. */
  readonly index: number;
  readonly request: RunRequest;
  readonly ask: <Name extends keyof DebugSession>(
    name: Name,
    ...args: Parameters<DebugSession[Name]>
  ) => Promise<ReturnType<DebugSession[Name]>>;
  /** To a position in the whole run. */
  readonly seek: (position: number) => void;
}

export function useTarget({ runner, request }: ExplorerAccess, index: number): Target {
  return useMemo(
    () => ({
      index,
      request,
      ask: (name, ...args) => runner.debug(index, name, args) as Promise<never>,
      seek: (position) => runner.seekSide(index, position - runner.getSnapshot().sides[index]!.recording.origin),
    }),
    [runner, request, index],
  );
}

interface Reply<Answer> {
  /** To an earlier question while `isPending`. */
  readonly answer?: Answer;
  readonly isPending: boolean;
}

/** Asks one question at a time, and again for as long as it gives undefined. Only the latest is waited for. */
export function useAnswer<Answer>(question: (() => Promise<Answer | undefined>) | undefined): Reply<Answer> {
  const [reply, setReply] = useState<{ question?: unknown; answer?: Answer }>({});
  const queue = useRef<Promise<void>>(Promise.resolve());
  useEffect(() => {
    if (!question) return;
    let isWanted = true;
    queue.current = queue.current
      .then(async () => {
        let answer: Answer | undefined;
        while (isWanted && answer === undefined) answer = await question();
        if (answer !== undefined) setReply({ question, answer });
      })
      // The worker has gone on to another run, about which the question is soon put again.
      .catch(() => setReply({ question }));
    return () => void (isWanted = false);
  }, [question]);
  return { answer: reply.answer, isPending: question !== undefined && reply.question !== question };
}
