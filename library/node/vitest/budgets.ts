// Matchers for what a run costs.

import { Snapshots } from 'vitest';
import type { CallResult } from '../../machine/index.ts';
import { grouped } from '../commands/report.ts';
import { misuse, type Implementations, type Outcome } from './matcher.ts';

export interface BudgetMatchers {
  /** The run took no more cycles than this. A failure lists the costliest lines. */
  toTakeAtMostCycles(budget: number): void;
  /** The run's stack never grew beyond this. */
  toUseAtMostStackBytes(budget: number): void;
  /** The run's cycles, CPU and board are those in the snapshot file. `vitest -u` updates it. */
  toMatchCycleSnapshot(hint?: string): void;
}

/** What the results of `call`, `run` and `exec` have in common. */
type Run = Pick<CallResult, 'cpu' | 'board' | 'cycles'> & Partial<Pick<CallResult, 'stackBytes' | 'request'>>;

function runWith(figure: 'cycles' | 'stackBytes', matcher: string, received: unknown): Run {
  const run = Object(received) as Run;
  if (typeof run[figure] === 'number' && typeof run.board === 'string') return run;
  return misuse(matcher, 'the result of program.call or kernel.run', received);
}

function budgetOf(matcher: string, budget: unknown): number {
  return typeof budget === 'number' && budget >= 0 ? Math.floor(budget) : misuse(matcher, 'a budget', budget);
}

const chipOf = ({ cpu, board }: Run): string => `${cpu} (${board})`;

function withinBudget(run: Run, spent: number, unit: string, budget: number): Outcome {
  const pass = spent <= budget;
  const message = (): string => {
    const verdict = pass ? 'but should be over' : `which is ${grouped(spent - budget)} over`;
    const name = run.request?.symbol ?? 'The run';
    return `${name} took ${grouped(spent)} ${unit} on ${chipOf(run)}, ${verdict} the budget of ${grouped(budget)}.`;
  };
  return { pass, message };
}

export const budgetMatchers: Implementations<BudgetMatchers> = {
  toTakeAtMostCycles(received, budget) {
    const run = runWith('cycles', 'toTakeAtMostCycles', received);
    return withinBudget(run, run.cycles, 'cycles', budgetOf('toTakeAtMostCycles', budget));
  },

  toUseAtMostStackBytes(received, budget) {
    const run = runWith('stackBytes', 'toUseAtMostStackBytes', received);
    return withinBudget(run, run.stackBytes!, 'bytes of stack', budgetOf('toUseAtMostStackBytes', budget));
  },

  toMatchCycleSnapshot(received, hint) {
    const run = runWith('cycles', 'toMatchCycleSnapshot', received);
    return Snapshots.toMatchSnapshot.call(this, `${grouped(run.cycles)} cycles on ${chipOf(run)}`, hint as string);
  },
};
