// The run that the explorer shows and the checkers check: that of the latest work which could be built.

import { useEffect, useMemo, useState } from 'react';
import type { Remark } from '../editor/assembly-editor.tsx';
import type { MachineChoice, RunRequest } from '../runner/machines.ts';
import type { Checks } from './judge/checks.ts';
import { useJudge, type Question, type Reply } from './judge/use-judge.ts';

/** What a run needs of the work, once that is known to build. */
export type Runnable = Pick<MachineChoice, 'id' | 'work' | 'maxCycles'>;

export interface Run {
  /** Undefined until some version has been built. */
  readonly request?: RunRequest;
  /** The work as it is now does not build. */
  readonly isOutdated: boolean;
  readonly checks: Reply<Checks>;
  /** The findings, for the editor. */
  readonly remarks: readonly Remark[];
}

/** Tracing, drawing and checking a run cost more than judging it, so they wait for a pause in the typing. */
const PAUSE_MILLISECONDS = 150;

/** The checkers run far slower than the emulator, and this keeps them to seconds. */
const MOST_CHECKED_CYCLES = 100_000_000;

function shortened({ machines: [choice], ...rest }: RunRequest): RunRequest {
  const maxCycles = Math.min(choice!.maxCycles ?? Infinity, MOST_CHECKED_CYCLES);
  return { ...rest, machines: [{ ...choice!, maxCycles }] };
}

export function useRun(inputs: RunRequest, runnable: Runnable | undefined): Run {
  const [settled, setSettled] = useState(runnable);
  if (runnable && !settled) setSettled(runnable);
  useEffect(() => {
    const timer = runnable && setTimeout(() => setSettled(runnable), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [runnable]);
  const request = useMemo(
    () => settled && { ...inputs, machines: [{ ...inputs.machines[0]!, ...settled }] },
    [inputs, settled],
  );
  const reply = useJudge(
    useMemo<Question<Checks> | undefined>(() => request && ((judge) => judge.checkRun(shortened(request))), [request]),
  );
  const isPending = reply.isPending || runnable !== settled;
  const findings = isPending ? undefined : reply.answer?.findings;
  const remarks = useMemo(
    () =>
      (findings ?? []).flatMap(({ file, line, message }) =>
        file && line ? { file, line, message, isWarning: true } : [],
      ),
    [findings],
  );
  return { request, isOutdated: !runnable, checks: { ...reply, isPending }, remarks };
}
