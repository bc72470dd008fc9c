import { createContext } from 'react';
import type { Data } from '../../library/index.ts';
import type { Runner, Side } from '../runner/runner.ts';

/** For the pictures that look beyond the run on screen. */
export interface ExplorerAccess {
  readonly runner: Runner;
  readonly sides: readonly Side[];
  /** Runs every machine on these inputs instead. */
  readonly onPickInputs: (input: Data) => void;
}

export const ExplorerContext = createContext<ExplorerAccess | undefined>(undefined);
