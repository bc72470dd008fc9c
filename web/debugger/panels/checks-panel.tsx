import { proxy } from 'comlink';
import { useMemo, useState } from 'react';
import { FindingList } from '../../checks/findings.tsx';
import { inputField } from '../../explorer/use-inputs.ts';
import { NO_MOMENT } from '../../explorer/use-linked-run.ts';
import { linkWith, navigate } from '../../links/address.ts';
import type { Checks } from '../../workbench/judge/checks.ts';
import type { Occasion } from '../../workbench/judge/kernel.ts';
import { useJudge, type Question } from '../../workbench/judge/use-judge.ts';
import type { Debugging } from '../debugging.ts';

/** The checkers' findings in this run. They have a worker of their own, which cancelling ends. */
export function ChecksPanel({ target, ownRun }: Debugging): React.JSX.Element {
  const [isCancelled, setIsCancelled] = useState(false);
  const [progress, setProgress] = useState<{ of: unknown; line: string }>();
  const checks = useJudge(
    useMemo<Question<Checks> | undefined>(() => {
      const onProgress = proxy((line: string) => setProgress({ of: ownRun, line }));
      return ownRun && !isCancelled ? (judge) => judge.checkRun(ownRun, onProgress) : undefined;
    }, [ownRun, isCancelled]),
  );
  const go = ({ position, input }: Occasion): void => {
    if (!input) return target.seek(position);
    const at = target.request.machines.map(() => position).join();
    navigate(linkWith({ ...NO_MOMENT, at, ...inputField(input) }));
  };
  const isLong = checks.isPending && progress !== undefined && progress.of === ownRun;
  return (
    <div className="debug-page" tabIndex={0}>
      {(isLong || isCancelled) && (
        <div className="debug-actions">
          <button onClick={() => setIsCancelled(!isCancelled)}>{isCancelled ? 'Start again' : 'Cancel'}</button>
          <span>{isCancelled ? 'Cancelled.' : progress!.line}</span>
        </div>
      )}
      {!isLong && !isCancelled && <FindingList checks={checks} onGo={go} />}
      <p className="aside">A clean result holds for the paths that ran and for this timing model. It is not a proof.</p>
    </div>
  );
}
