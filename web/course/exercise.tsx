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
import './exercise.css';

const OUTCOME_NAMES: Record<Outcome, string> = { solved: '✓ Solved', slow: 'Right, but over par', wrong: 'Not yet' };

interface Grading {
  readonly check: () => void;
  /** The answer that was last checked. */
  readonly graded?: { readonly text: string; readonly grade: Grade };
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
  const graded = asked && answer && !isPending ? { text: asked.text, grade: answer } : undefined;
  return { check: () => setAsked({ text, question }), graded, error, isPending };
}

interface SheetProps {
  readonly id: string;
  readonly exercise: Description;
}

interface AnswerProps {
  readonly exercise: Description;
  readonly text: string;
}

/** It stays while the student mends the answer, since it says what to mend. */
function Verdict({ exercise, text, graded, error, isPending }: AnswerProps & Grading): React.JSX.Element {
  const isStale = graded && graded.text !== text;
  return (
    <div className="grade" role="status" data-stale={isStale || undefined}>
      {isPending ? 'Checking…' : error}
      {isStale && <em>Before your latest change:</em>}
      {graded && <GradeReport exercise={exercise} {...graded} />}
    </div>
  );
}

/** A phone has no Ctrl + Z, so the same button undoes it. */
function StartAgain({ exercise, text, onChange }: AnswerProps & { onChange: (text: string) => void }): React.ReactNode {
  const [discarded, setDiscarded] = useState<string>();
  const starter = starterOf(exercise);
  if (text === starter) return discarded && <button onClick={() => onChange(discarded)}>Bring my answer back</button>;
  const startAgain = (): void => {
    setDiscarded(text);
    onChange(starter);
  };
  return <button onClick={startAgain}>Start again</button>;
}

function Solution({ id, exercise }: SheetProps): React.ReactNode {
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

function Worksheet({ id, exercise }: SheetProps): React.JSX.Element {
  const key = answerKey(id);
  const [text, setText] = useDraft(key, starterOf(exercise));
  const { hints = 0, outcome } = useProgress().records.get(key) ?? {};
  const grading = useGrading(id, text);
  const { check, graded } = grading;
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
      <p className="task">
        <MarkedText text={exercise.task} />
      </p>
      {exercise.kind === 'code' ? (
        <CodeAnswer
          exercise={exercise}
          text={text}
          onChange={setText}
          grade={graded?.text === text ? graded.grade : undefined}
        />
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
        {exercise.kind === 'code' && <StartAgain exercise={exercise} text={text} onChange={setText} />}
      </div>
      <Verdict exercise={exercise} text={text} {...grading} />
      <Hints hints={exercise.hints.slice(0, hints)} />
      {(outcome === 'solved' || hintsLeft === 0) && <Solution id={id} exercise={exercise} />}
    </section>
  );
}

/** `id` names a file under library/course/exercises/. */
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
