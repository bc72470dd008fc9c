// Matchers for what a run costs.

import { Snapshots } from 'vitest';
import { grouped } from '../../grouped.ts';
import type { CallResult } from '../../machine/index.ts';
import { profile } from '../../trace/index.ts';
import { columns, harmless, placeOf, shareCells } from '../commands/report.ts';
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

const MOST_ROWS = 8;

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

/** Makes the call again under the profiler, which only a failure has to pay for. */
function costliest(request: CallResult['request']): string {
  const { cycles: all, lines, functions } = profile({ request });
  const table = (title: string, rows: readonly string[][]): string =>
    `\n\nThe costliest ${title}:\n${columns(rows.slice(0, MOST_ROWS), [0, 1]).replace(/^/gm, '  ')}`;
  const lineRows = lines.flatMap((line) =>
    line.cycles > 0 ? [[...shareCells(line.cycles, all), placeOf(line), `in ${line.within}`]] : [],
  );
  const functionRows = functions.map(({ selfCycles, name }) => [...shareCells(selfCycles, all), name]);
  return harmless(table('lines', lineRows) + (functions.length > 1 ? table('functions', functionRows) : ''));
}

export const budgetMatchers: Implementations<BudgetMatchers> = {
  toTakeAtMostCycles(received, budget) {
    const run = runWith('cycles', 'toTakeAtMostCycles', received);
    const { pass, message } = withinBudget(run, run.cycles, 'cycles', budgetOf('toTakeAtMostCycles', budget));
    return { pass, message: () => message() + (pass || !run.request ? '' : costliest(run.request)) };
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
