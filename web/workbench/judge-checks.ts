// What the checkers find in the run that is on screen.

import { check, Kernel, type CheckReport } from '../../library/index.ts';
import type { RunRequest } from '../runner/machines.ts';
import { build } from './build.ts';

export type Checks = Pick<CheckReport, 'findings' | 'secrets' | 'witness'> & {
  /** The run ended in a fault or at the limit below, and was checked only that far. */
  readonly isPartial: boolean;
};

/** The checkers run far slower than the emulator, and this keeps them to seconds. */
const MOST_CYCLES = 100_000_000;

export async function checkRun({ machines, input, seed }: RunRequest): Promise<Checks> {
  const choice = machines[0]!;
  const subject = await build(choice, choice.work!, seed);
  const maxCycles = Math.min(choice.maxCycles ?? Infinity, MOST_CYCLES);
  const { findings, secrets, witness, fault } = await check(
    subject instanceof Kernel
      ? { kernel: subject, options: { input, seed, maxCycles } }
      : { program: subject.program, symbol: choice.id, args: subject.args, options: { maxCycles } },
  );
  return { findings, secrets, witness, isPartial: fault !== undefined };
}
