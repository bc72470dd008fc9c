import { useEffect, useState } from 'react';
import {
  ANSWER_FILE,
  ANSWER_SYMBOL,
  boardFor,
  filesOf,
  FRAME_FILE,
  STAGES,
  type CodeExercise,
  type Exercise,
  type Grade,
  type Stage,
} from '../../library/index.ts';
import { workbenchLink } from '../routes.ts';
import { packWork } from '../workbench/work/formats.ts';
import { CYCLE_LIMITS } from '../workbench/work/work.ts';
import { MarkedText } from './marked-text.tsx';

interface ReportProps<Kind> {
  readonly exercise: Kind;
  /** The answer that was graded. */
  readonly text: string;
  readonly grade: Grade;
}

const STAGE_NAMES: Record<Stage, string> = {
  assembly: 'Assembles',
  correctness: 'Right results',
  'constant-time': 'Constant time',
  convention: 'Calling convention',
  cycles: 'Par',
};

const MARKS = { passed: '✓', failed: '✗', waiting: '·' };

function Stages({ exercise, grade }: ReportProps<CodeExercise>): React.JSX.Element {
  const hasSecret = exercise.contract.some((line) => /\bsecret\b/.test(line));
  const stages = STAGES.filter((stage) => hasSecret || stage !== 'constant-time');
  const failed = grade.failedStage ? stages.indexOf(grade.failedStage) : Infinity;
  return (
    <ol className="grade-stages">
      {stages.map((stage, index) => {
        const state = index < failed ? 'passed' : index === failed ? 'failed' : 'waiting';
        return (
          <li key={stage} data-state={state}>
            <span role="img" aria-label={state}>
              {MARKS[state]}
            </span>{' '}
            {STAGE_NAMES[stage]}
          </li>
        );
      })}
    </ol>
  );
}

function DebuggerLink({ exercise, text, grade: { replay, failedStage } }: ReportProps<CodeExercise>): React.ReactNode {
  const [work, setWork] = useState<string>();
  useEffect(() => {
    if (!replay) return;
    const call = { file: FRAME_FILE, symbol: ANSWER_SYMBOL, args: replay.args, maxCycles: CYCLE_LIMITS[0]! };
    void packWork({ files: filesOf(exercise, text), call }).then(setWork);
  }, [exercise, text, replay]);
  if (!replay || !work) return undefined;
  const hasArray = exercise.contract.some((line) => line.includes('['));
  const debug = failedStage === 'correctness' && hasArray ? 'memory' : 'checks';
  const fields = { work, debug, board: boardFor(exercise), at: String(replay.position) };
  return (
    <a href={workbenchLink('', exercise.cpu, fields)} target="_blank">
      Open {failedStage === 'cycles' ? 'its slowest run' : 'this failure'} in the debugger, in a new tab
    </a>
  );
}

export function GradeReport({ exercise, text, grade }: ReportProps<Exercise>): React.JSX.Element {
  const { outcome, message, location } = grade;
  const line = location?.file === ANSWER_FILE && location.line;
  return (
    <>
      {exercise.kind === 'code' && <Stages exercise={exercise} text={text} grade={grade} />}
      <p className={{ solved: 'success', slow: undefined, wrong: 'problem' }[outcome]}>
        {line && `Line ${line}: `}
        <MarkedText text={message} />
      </p>
      {exercise.kind === 'code' && <DebuggerLink exercise={exercise} text={text} grade={grade} />}
    </>
  );
}
