// Runs that prose quotes. They are made in a worker, each only once.

import type { CallOptions, Data, RunResult } from '../../library/index.ts';
import { inputField } from '../explorer/use-inputs.ts';
import type { Fields } from '../links/format.ts';
import { entryLink } from '../routes.ts';
import { useAnswer } from '../use-answer.ts';
import { workers } from './workers.ts';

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

function run(choice: RunChoice): Promise<Run> {
  const key = runLink(choice);
  if (made.has(key)) return made.get(key)!;
  // These runs are short, so they go before any table's.
  const result = workers.run(
    (services) => services.run({ ...choice, cpu: cpuOf(choice) }),
    () => 1,
  );
  made.set(key, result);
  result.catch(() => made.delete(key));
  return result;
}

/** With `isWanted` false it waits, but keeps what it has. */
export function useRuns(choices: readonly RunChoice[], isWanted = true): Outcome {
  const key = choices.map((choice) => runLink(choice)).join();
  const { value: runs, problem } = useAnswer(key, () => Promise.all(choices.map(run)), isWanted);
  return { runs, problem };
}
