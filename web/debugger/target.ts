// The machine that is being debugged, and how views ask its worker about it.

import { useMemo } from 'react';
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
