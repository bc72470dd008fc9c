import { createContext, type RefObject } from 'react';
import type { Data } from '../../library/index.ts';
import type { Runner, Side } from '../runner/runner.ts';

/** For the pictures that look beyond the run on screen. */
export interface ExplorerAccess {
  readonly runner: Runner;
  readonly sides: readonly Side[];
  /** Runs every machine on these inputs instead. */
  readonly onPickInputs: (input: Data) => void;
}

/** The element around an explorer that stands in prose, where there may be many. */
export const FrameContext = createContext<RefObject<HTMLElement | null> | undefined>(undefined);

export const ExplorerContext = createContext<ExplorerAccess | undefined>(undefined);
