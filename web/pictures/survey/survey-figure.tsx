// What the pictures of many runs share: asking for the runs, and waiting for them.

import { useContext } from 'react';
import type { Recording } from '../../../library/index.ts';
import { ExplorerContext } from '../../explorer/explorer-context.ts';
import type { Sample } from '../../runner/machines.ts';
import { useAnswer, type Answer } from '../../use-answer.ts';
import { Figure } from '../figure.tsx';
import { drawInputs, operandsOf } from './draws.ts';
import './survey.css';

/** Other inputs to the same kernel keep the survey. Other kernels, or other ranges, start a new one. */
export function useSurvey({ id, cpu, programHash }: Recording): Answer<readonly Sample[]> {
  const { runner, sides } = useContext(ExplorerContext)!;
  const operands = operandsOf(sides.map(({ recording }) => recording));
  const subject = JSON.stringify([id, cpu, programHash, operands], (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  return useAnswer(subject, (signal) => runner.survey({ id, cpu }, drawInputs(operands), signal));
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
