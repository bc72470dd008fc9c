// What the checkers find in the run that is on screen.

import { check, Kernel, type Checkable, type CheckOptions, type CheckReport } from '../../../library/index.ts';
import type { RunRequest } from '../../runner/machines.ts';
import { build } from './build.ts';

export type Checks = Pick<CheckReport, 'findings' | 'secrets' | 'witness' | 'declassified'> & {
  /** The run ended in a fault or at its limit of cycles, and was checked only that far. */
  readonly isPartial: boolean;
};

export async function checkableOf({ machines, input, seed }: RunRequest): Promise<Checkable> {
  const choice = machines[0]!;
  const subject = await (choice.work ? build(choice, choice.work, seed) : Kernel.load(choice.id, choice));
  const { buffers, stack, maxCycles } = choice;
  const options = { buffers, stack, maxCycles };
  return subject instanceof Kernel
    ? { kernel: subject, options: { ...options, input, seed } }
    : { program: subject.program, symbol: choice.id, args: subject.args, options };
}

export async function checkRun(request: RunRequest, onProgress?: CheckOptions['onProgress']): Promise<Checks> {
  const { findings, secrets, witness, declassified, fault } = await check(await checkableOf(request), { onProgress });
  return { findings, secrets, witness, declassified, isPartial: fault !== undefined };
}
