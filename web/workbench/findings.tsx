import { FindingList } from '../checks/findings.tsx';
import { goToRun } from './reports.tsx';
import type { Desk } from './use-desk.ts';
import type { Run } from './use-run.ts';

/** What the checkers say of the run on screen. Each finding leads to its moment and to its line. */
export function Findings({ run, desk }: { readonly run: Run; readonly desk: Desk }): React.JSX.Element | undefined {
  return run.isOutdated ? undefined : <FindingList checks={run.checks} onGo={goToRun} onReveal={desk.reveal} />;
}
