// What the pictures of many runs share: asking for the runs, and waiting for them.

import { useContext, useEffect, useState } from 'react';
import type { Recording } from '../../../library/index.ts';
import { ExplorerContext } from '../../explorer/explorer-context.ts';
import type { Sample } from '../../runner/machines.ts';
import { Figure } from '../figure.tsx';
import { drawInputs, operandsOf, type Operand } from './draws.ts';
import './survey.css';

interface Survey {
  /** Missing while the runs are under way, and if one of them failed. */
  readonly samples?: readonly Sample[];
  readonly problem?: string;
}

/** Other inputs to the same kernel keep the survey. Other kernels, or other ranges, start a new one. */
export function useSurvey({ id, cpu, programHash }: Recording): Survey {
  const { runner, sides } = useContext(ExplorerContext)!;
  const operands = operandsOf(sides.map(({ recording }) => recording));
  const subject = JSON.stringify([id, cpu, programHash, operands], (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  const [asked, setAsked] = useState<{ subject: string; operands: Operand[] }>({ subject, operands });
  const [answer, setAnswer] = useState<Survey & { readonly subject: string }>();
  if (asked.subject !== subject) setAsked({ subject, operands });
  useEffect(() => {
    const controller = new AbortController();
    const publish = (survey: Survey): void => {
      if (!controller.signal.aborted) setAnswer({ ...survey, subject: asked.subject });
    };
    runner.survey({ id, cpu }, drawInputs(asked.operands), controller.signal).then(
      (samples) => publish({ samples }),
      (error: Error) => publish({ problem: error.message }),
    );
    return () => controller.abort();
  }, [runner, id, cpu, asked]);
  return answer?.subject === subject ? answer : {};
}

export function Pending({
  title,
  height,
  problem,
}: {
  title: string;
  height: number;
  problem?: string;
}): React.JSX.Element {
  const caption = problem ? (
    <span className="problem">A run failed. {problem}</span>
  ) : (
    'Running the kernel on thousands of operands…'
  );
  return (
    <Figure title={title} caption={caption}>
      {(width) => <svg className="survey" width={width} height={height} aria-hidden />}
    </Figure>
  );
}
