import { useCallback, useMemo } from 'react';
import type { Cpu } from '../../library/index.ts';
import { useInputs } from '../explorer/use-inputs.ts';
import { catalogLink } from '../routes.ts';
import { CallForm } from './call-form.tsx';
import { Buffers, CallResult } from './call-result.tsx';
import { FileChooser } from './file-chooser.tsx';
import { FilesPanel } from './files-panel.tsx';
import { Findings } from './findings.tsx';
import type { CallVerdict } from './judge/call.ts';
import { ProblemReport, RunLink } from './reports.tsx';
import { RunSection } from './run-section.tsx';
import { starterFor } from './work/starters.ts';
import type { Desk } from './use-desk.ts';
import { useJudge, type Question } from './judge/use-judge.ts';
import { useRun, type Runnable } from './use-run.ts';

interface OwnBenchProps {
  readonly cpu: Cpu;
  readonly desk: Desk;
}

/** A folder may have many files that are for another chip. */
const MOST_PROBLEMS_SHOWN = 3;
const MOST_SYMBOLS_SHOWN = 8;

function Invitation({ cpu, desk }: OwnBenchProps): React.JSX.Element {
  return (
    <section className="panel invitation" aria-label="Files">
      <h2>Drop assembly sources, object files, an ELF file or a folder here</h2>
      <p>They stay in this browser. Nothing is uploaded.</p>
      <div>
        <FileChooser kind="files" onChoose={desk.add}>
          Choose files
        </FileChooser>
        <FileChooser kind="folder" onChoose={desk.add}>
          Choose a folder
        </FileChooser>
        <button onClick={() => desk.edit(() => starterFor(cpu))}>Start from an example</button>
      </div>
      <p>
        To change one of <a href={catalogLink(cpu)}>our kernels</a>, open it and press Edit.
      </p>
    </section>
  );
}

function Outcome({ verdict, desk }: { readonly verdict: CallVerdict; readonly desk: Desk }): React.JSX.Element {
  const { call, problems, returned, fault, undefinedSymbols = [] } = verdict;
  const hasRun = returned ?? fault;
  return (
    <>
      {returned && <CallResult returned={returned} />}
      {fault && (
        <>
          <h2 className="problem">It did not return</h2>
          <ProblemReport problem={fault} desk={desk} />
          {call!.args.length === 0 && <p>If it takes arguments, add them above.</p>}
          <RunLink to={fault}>Go to that moment</RunLink>
        </>
      )}
      {!hasRun && <h2 className="problem">{call ? 'It cannot be called' : 'There is no function to call'}</h2>}
      {undefinedSymbols.length > 0 && (
        <div className="report">
          <p>
            No file here defines <code>{undefinedSymbols.slice(0, MOST_SYMBOLS_SHOWN).join(', ')}</code>
            {undefinedSymbols.length > MOST_SYMBOLS_SHOWN && ' and more'}.
          </p>
          <FileChooser kind="files" onChoose={desk.add}>
            Add the file that does
          </FileChooser>
        </div>
      )}
      {hasRun && problems.length > 0 && <p>It runs without the files that have errors:</p>}
      {problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem, index) => (
        <ProblemReport key={index} problem={problem} desk={desk} />
      ))}
    </>
  );
}

function Bench({ cpu, desk }: OwnBenchProps): React.JSX.Element {
  const inputs = useInputs([{ id: '', cpu }]);
  const { request } = inputs;
  const { work } = desk;
  const { answer, error, isPending } = useJudge(
    useCallback<Question<CallVerdict & { runnable?: Runnable }>>(
      async (judge) => {
        const verdict = await judge.judgeCall(work, request);
        const { call, returned, fault } = verdict;
        const hasRun = call && (returned ?? fault);
        return {
          ...verdict,
          runnable: hasRun && { id: call.symbol, work: { ...work, call }, maxCycles: call.maxCycles },
        };
      },
      [work, request],
    ),
  );
  const run = useRun(request, answer?.runnable);
  const remarks = useMemo(
    () => [answer?.problems ?? [], answer?.fault ?? [], run.remarks].flat(),
    [answer, run.remarks],
  );
  // What is typed into the form shows at once, without waiting for the verdict on it.
  const call = isPending ? (work.call ?? answer?.call) : answer?.call;
  return (
    <>
      <div className="bench">
        <FilesPanel desk={desk} cpu={cpu} remarks={remarks} />
        <section className="panel verdict" aria-label="Verdict" aria-busy={isPending}>
          {call && (
            <CallForm
              cpu={cpu}
              call={call}
              functions={answer?.functions ?? []}
              onChange={(changed) => desk.edit((old) => ({ ...old, call: changed }))}
            />
          )}
          <div className="outcome" role="status">
            {answer ? <Outcome verdict={answer} desk={desk} /> : <p>{error ?? 'Assembling…'}</p>}
          </div>
          <Findings run={run} desk={desk} />
          {answer?.returned?.buffers[0] && <Buffers returned={answer.returned} />}
        </section>
      </div>
      <RunSection inputs={inputs} run={run} />
    </>
  );
}

/** Calls any function of a user's own files. */
export function OwnBench(props: OwnBenchProps): React.JSX.Element {
  const { cpu, desk } = props;
  return desk.files.length > 0 ? <Bench key={cpu} {...props} /> : <Invitation {...props} />;
}
