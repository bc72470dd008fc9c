import { findEntry, type Finding } from '../../library/index.ts';
import { countOf } from '../numbers.tsx';
import { workbenchLink } from '../routes.ts';
import { cpuOf, runFields, runLink, type RunChoice } from './runs.ts';
import { useAnswer } from '../use-answer.ts';
import { useIsNear } from './use-is-near.ts';
import { nearnessOf, workers } from './workers.ts';

export interface Experiment extends RunChoice {
  /** Replaces the first `from` in a bundled assembly file, or without `from` all of it. */
  readonly edit?: { readonly file: string; readonly from?: string; readonly to: string };
  /** Assembly whose global functions are linked in place of the entry's. */
  readonly replacement?: string;
  /** It is also run under the checkers. */
  readonly isChecked?: boolean;
}

export interface ExperimentResult {
  /** Why it could not be built or run. */
  readonly refusal?: string;
  /** The first thing wrong with its outputs. */
  readonly problem?: string;
  readonly findings?: readonly Finding[];
  /** The edit, as a link to the workbench holds it. */
  readonly work?: string;
}

function Verdict({ refusal, problem, findings }: ExperimentResult): React.JSX.Element {
  if (refusal) return <span data-verdict="refused">It is refused: {refusal}</span>;
  if (problem) return <span data-verdict="wrong">The result is wrong: {problem}</span>;
  if (!findings?.length) {
    return <span data-verdict="right">The result is right{findings && ', and the checkers find nothing'}.</span>;
  }
  return (
    <>
      <span data-verdict="faulty">The result is right, but the checkers find {countOf(findings.length, 'fault')}.</span>
      {findings.map(({ message, instruction, function: name, file, line, count }, index) => (
        <span key={index} className="finding">
          {message} It happens {countOf(count, 'time')}, first at <code>{instruction}</code> in <code>{name}</code> (
          {file}:{line}).
        </span>
      ))}
    </>
  );
}

/** Runs an entry, perhaps with an edit, and says what came of it. `label` leads to the same run. */
export function TryOut({ label, ...experiment }: Experiment & { readonly label: string }): React.JSX.Element {
  const [line, isNear] = useIsNear<HTMLDivElement>();
  const { id, edit, replacement } = experiment;
  const cpu = cpuOf(experiment);
  const ask = (): Promise<ExperimentResult> => {
    const element = line.current!;
    return workers.run(
      (services) => services.experiment({ ...experiment, cpu }),
      () => nearnessOf(element),
    );
  };
  const { value, problem } = useAnswer(JSON.stringify([runLink(experiment), edit, replacement]), ask, isNear);
  // The workbench edits kernels, and not whole schemes.
  const canEdit = value?.work && !findEntry(id, cpu).operation.scheme;
  const edited = canEdit
    ? workbenchLink(id, cpu, {
        ...runFields({ input: {}, ...experiment }),
        work: value.work,
        file: edit?.file,
      })
    : undefined;
  const link = edit || replacement ? edited : runLink(experiment);
  return (
    <div ref={line} className="try-out" aria-busy={!value && !problem}>
      {link ? <a href={link}>{label}</a> : <b>{label}</b>}:{' '}
      {value ? <Verdict {...value} /> : problem ? <span className="problem">{problem}</span> : 'Running…'}
      {replacement && (
        <details>
          <summary>The function that is put in</summary>
          <pre tabIndex={0}>
            <code>{replacement}</code>
          </pre>
        </details>
      )}
    </div>
  );
}
