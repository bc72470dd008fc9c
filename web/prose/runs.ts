// Runs that prose quotes. They are made in a worker, each only once.

import { wrap, type Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { CallOptions, Data, RunResult } from '../../library/index.ts';
import { inputField } from '../explorer/use-inputs.ts';
import type { Fields } from '../links/format.ts';
import { entryLink } from '../routes.ts';
import type { Measurer } from './worker.ts';

export interface RunChoice extends Pick<CallOptions, 'buffers' | 'stack'> {
  readonly id: string;
  /** By default, the Cortex-M3. */
  readonly cpu?: string;
  readonly board?: string;
  /** Fields that are left out come from the seed. */
  readonly input?: Data;
  readonly seed?: number;
}

export type Run = Omit<RunResult, 'request'>;

/** Neither is there while the runs are being made. */
interface Outcome {
  readonly runs?: readonly Run[];
  readonly problem?: string;
}

export const cpuOf = ({ cpu = 'cortex-m3' }: Pick<RunChoice, 'cpu'>): string => cpu;

/** The fields of a link that repeat a run. */
export const runFields = ({ board, buffers, stack, input, seed }: RunChoice): Fields => ({
  board,
  layout: buffers === undefined ? undefined : `${buffers},${stack}`,
  ...(input && inputField(input)),
  seed: seed?.toString(),
});

/** Opens the very same run in the explorer. */
export const runLink = (choice: RunChoice, fields?: Fields): string =>
  entryLink(choice.id, cpuOf(choice), { ...runFields({ input: {}, ...choice }), ...fields });

const made = new Map<string, Promise<Run>>();
let measurer: Remote<Measurer> | undefined;

function run(choice: RunChoice): Promise<Run> {
  const key = runLink(choice);
  measurer ??= wrap(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  if (!made.has(key)) made.set(key, measurer.run({ ...choice, cpu: cpuOf(choice) }));
  return made.get(key)!;
}

/** With `isWanted` false it waits, but keeps what it has. */
export function useRuns(choices: readonly RunChoice[], isWanted = true): Outcome {
  const key = choices.map((choice) => runLink(choice)).join();
  const [outcome, setOutcome] = useState<Outcome & { key?: string }>({});
  const isDue = isWanted && outcome.key !== key;
  useEffect(() => {
    if (!isDue) return;
    let isCurrent = true;
    Promise.all(choices.map(run)).then(
      (runs) => isCurrent && setOutcome({ key, runs }),
      (error: Error) => isCurrent && setOutcome({ key, problem: error.message }),
    );
    return () => void (isCurrent = false);
  }, [choices, key, isDue]);
  return outcome.key === key ? outcome : {};
}
