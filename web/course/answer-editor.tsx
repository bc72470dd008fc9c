import { lazy, Suspense, useMemo } from 'react';
import {
  ANSWER_FILE,
  describeExample,
  headingOf,
  NUMBER_SEPARATOR,
  type CodeExercise,
  type Grade,
  type NumberExercise,
} from '../../library/index.ts';

const AssemblyEditor = lazy(async () => ({ default: (await import('../editor/assembly-editor.tsx')).AssemblyEditor }));

interface EditorProps<Kind> {
  readonly exercise: Kind;
  readonly text: string;
  readonly onChange: (text: string) => void;
}

export function CodeAnswer(props: EditorProps<CodeExercise> & { readonly grade?: Grade }): React.JSX.Element {
  const { exercise, text, onChange, grade } = props;
  const remarks = useMemo(() => (grade?.location ? [{ ...grade.location, message: grade.message }] : []), [grade]);
  return (
    <>
      <p className="example">
        For example, {describeExample(exercise)}. Par is {exercise.par} cycles, with the return.
      </p>
      <div className="code-answer">
        <pre className="given">
          {headingOf(exercise).map((line) => (
            <span key={line}>{line}</span>
          ))}
        </pre>
        <Suspense fallback={<pre>{text}</pre>}>
          <AssemblyEditor file={ANSWER_FILE} cpu={exercise.cpu} text={text} onChange={onChange} remarks={remarks} />
        </Suspense>
      </div>
    </>
  );
}

export function NumberAnswer({ exercise, text, onChange }: EditorProps<NumberExercise>): React.JSX.Element {
  const typed = text.split(NUMBER_SEPARATOR);
  const values = exercise.fields.map((_, index) => typed[index] ?? '');
  const change = (index: number, value: string): void =>
    onChange(values.with(index, value.replaceAll(NUMBER_SEPARATOR, '')).join(NUMBER_SEPARATOR));
  return (
    <div className="number-answer">
      {exercise.fields.map((field, index) => (
        <label key={field}>
          {field}
          <input value={values[index]} autoComplete="off" onChange={({ target }) => change(index, target.value)} />
        </label>
      ))}
    </div>
  );
}
