import { useState } from 'react';
import {
  CPUS,
  EXERCISES,
  NUMBER_SEPARATOR,
  solutionOf,
  starterOf,
  type Exercise as Description,
  type Grade,
  type Outcome,
} from '../../library/index.ts';
import { useJudge, type Question } from '../workbench/judge/use-judge.ts';
import { CodeAnswer, NumberAnswer } from './answer-editor.tsx';
import { GradeReport } from './grade-report.tsx';
import { MarkedText } from './marked-text.tsx';
import { answerKey, save, useProgress } from './progress.ts';
import { useDraft } from './use-draft.ts';

const OUTCOME_NAMES: Record<Outcome, string> = { solved: '✓ Solved', slow: 'Right, but over par', wrong: 'Not yet' };

interface Grading {
  readonly check: () => void;
  /** Of the text as it is now. */
  readonly grade?: Grade;
  readonly error?: string;
  readonly isPending: boolean;
}

function useGrading(id: string, text: string): Grading {
  const [asked, setAsked] = useState<{ text: string; question: Question<Grade> }>();
  const { answer, error, isPending } = useJudge(asked?.question);
  const question: Question<Grade> = async (judge) => {
    const grade = await judge.gradeExercise(id, text);
    save(answerKey(id), (saved = { text }) => (saved.text === text ? { ...saved, outcome: grade.outcome } : saved));
    return grade;
  };
  const grade = !isPending && asked?.text === text ? answer : undefined;
  return { check: () => setAsked({ text, question }), grade, error, isPending };
}

function Solution({ id, exercise }: { readonly id: string; readonly exercise: Description }): React.ReactNode {
  // The bundler settles this, and then leaves out what is not used.
  if (import.meta.env.VITE_SOLUTIONS === 'off') return undefined;
  const solution = solutionOf(id);
  return (
    <details>
      <summary>Our solution</summary>
      <pre>{exercise.kind === 'code' ? solution : solution.replaceAll(NUMBER_SEPARATOR, ', ')}</pre>
    </details>
  );
}

function Hints({ hints }: { readonly hints: readonly string[] }): React.JSX.Element {
  return (
    <div aria-live="polite">
      {hints.map((hint, index) => (
        <p key={hint} className="hint">
          <strong>Hint {index + 1}.</strong> <MarkedText text={hint} />
        </p>
      ))}
    </div>
  );
}

function Worksheet({ id, exercise }: { readonly id: string; readonly exercise: Description }): React.JSX.Element {
  const [key, starter] = [answerKey(id), starterOf(exercise)];
  const [text, setText] = useDraft(key, starter);
  const { hints = 0, outcome } = useProgress().records.get(key) ?? {};
  const { check, grade, error, isPending } = useGrading(id, text);
  const hintsLeft = Math.max(exercise.hints.length - hints, 0);
  const openHint = (): void => save(key, (saved = { text }) => ({ ...saved, hints: hints + Math.min(hintsLeft, 1) }));
  const onKeyDownCapture = (event: React.KeyboardEvent): void => {
    const isInField = event.target instanceof HTMLInputElement;
    if (event.key !== 'Enter' || !(isInField || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    check();
  };
  return (
    <section className="panel exercise" aria-label={exercise.title} onKeyDownCapture={onKeyDownCapture}>
      <p className="exercise-kind">
        {exercise.kind === 'code' ? `Assembly for the ${CPUS[exercise.cpu].title}` : 'Numbers'}
        {outcome && <span data-outcome={outcome}>{OUTCOME_NAMES[outcome]}</span>}
      </p>
      <p>
        <MarkedText text={exercise.task} />
      </p>
      {exercise.kind === 'code' ? (
        <CodeAnswer exercise={exercise} text={text} onChange={setText} grade={grade} />
      ) : (
        <NumberAnswer exercise={exercise} text={text} onChange={setText} />
      )}
      <div className="choices">
        <button className="primary" title="Ctrl + Enter" onClick={check}>
          Check
        </button>
        <button aria-disabled={hintsLeft === 0} onClick={openHint}>
          Hint ({hintsLeft} left)
        </button>
        {exercise.kind === 'code' && (
          <button title="Ctrl + Z in the editor undoes this" onClick={() => setText(starter)}>
            Start again
          </button>
        )}
      </div>
      <div className="grade" role="status">
        {isPending ? 'Checking…' : error}
        {grade && <GradeReport exercise={exercise} text={text} grade={grade} />}
      </div>
      <Hints hints={exercise.hints.slice(0, hints)} />
      {(outcome === 'solved' || hintsLeft === 0) && <Solution id={id} exercise={exercise} />}
    </section>
  );
}

/** `id` names a file of library/course/exercises/. */
export function Exercise({ id }: { readonly id: string }): React.JSX.Element {
  const exercise = EXERCISES.get(id);
  if (!exercise) return <p className="problem">There is no exercise “{id}”.</p>;
  return (
    <>
      <h3>{exercise.title}</h3>
      <Worksheet id={id} exercise={exercise} />
    </>
  );
}
