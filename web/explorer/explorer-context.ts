import { createContext, type RefObject } from 'react';
import type { Data } from '../../library/index.ts';
import { oneOf } from '../links/codecs.ts';
import type { RunRequest } from '../runner/machines.ts';
import type { Runner, Side } from '../runner/runner.ts';

/** For the pictures that look beyond the run on screen. */
export interface ExplorerAccess {
  readonly runner: Runner;
  /** The one that `sides` are of. */
  readonly request: RunRequest;
  readonly sides: readonly Side[];
  /** Runs every machine on these inputs instead. */
  readonly onPickInputs: (input: Data) => void;
}

const PANELS = ['memory', 'calls', 'breakpoints', 'profile', 'checks', 'board', 'float'] as const;

export type Panel = (typeof PANELS)[number];

/** The debugger's panel. Without one, the debugger is closed. */
export const DEBUG = { name: 'debug', codec: oneOf(PANELS) };

/** The element around an explorer that stands in prose, where there may be many. */
export const FrameContext = createContext<RefObject<HTMLElement | null> | undefined>(undefined);

export const ExplorerContext = createContext<ExplorerAccess | undefined>(undefined);
