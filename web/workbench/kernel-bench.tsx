import { useCallback, useMemo } from 'react';
import { findBoard, type Entry } from '../../library/index.ts';
import { useInputs } from '../explorer/use-inputs.ts';
import { countOf } from '../numbers.tsx';
import { FilesPanel } from './files-panel.tsx';
import { Findings } from './findings.tsx';
import type { KernelVerdict } from './judge/kernel.ts';
import type { Problem } from './judge/problems.ts';
import { CostTable, ProblemReport, RunLink } from './reports.tsx';
import { RunSection } from './run-section.tsx';
import { SchemeTrial } from './scheme-trial.tsx';
import type { Desk } from './use-desk.ts';
import { useJudge, type Question } from './judge/use-judge.ts';
import { useRun } from './use-run.ts';
import type { Work } from './work/work.ts';

function Correctness({ verdict, desk }: { readonly verdict: KernelVerdict; readonly desk: Desk }): React.JSX.Element {
  const { failure, tried } = verdict;
  if (!failure) {
    return (
      <>
        <h2 className="success">Correct</h2>
        <p>It matches the reference on {countOf(tried, 'input')}, extreme ones among them.</p>
      </>
    );
  }
  return (
    <>
      <h2 className="problem">{failure.input ? 'Wrong on some inputs' : 'Wrong'}</h2>
      <ProblemReport problem={failure} desk={desk} />
      <RunLink to={failure}>{failure.input ? 'Run it on that input' : 'Go to that moment'}</RunLink>
    </>
  );
}

/** Edits one kernel of the catalog. */
export function KernelBench({ entry, desk }: { readonly entry: Entry; readonly desk: Desk }): React.JSX.Element {
  const inputs = useInputs([entry], entry.operation.example);
  const { request } = inputs;
  const choice = request.machines[0]!;
  const { files } = desk.work;
  const work = useMemo(() => ({ files }), [files]);
  const { answer, error, isPending } = useJudge(
    useCallback<Question<{ work: Work; outcome: KernelVerdict | Problem }>>(
      async (judge) => ({ work, outcome: await judge.judgeKernel(work, request) }),
      [work, request],
    ),
  );
  const { outcome, work: judged } = answer ?? {};
  const [verdict, problem] = outcome && 'tried' in outcome ? [outcome] : [undefined, outcome];
  const maxCycles = verdict?.maxCycles;
  const runnable = useMemo(
    () => (maxCycles === undefined ? undefined : { id: entry.id, work: judged, maxCycles }),
    [entry, judged, maxCycles],
  );
  const run = useRun(request, runnable);
  const remarks = useMemo(
    () => [problem ?? verdict?.failure ?? [], run.remarks].flat(),
    [problem, verdict, run.remarks],
  );
  return (
    <>
      <div className="bench">
        <FilesPanel desk={desk} cpu={entry.cpu} remarks={remarks} />
        <section className="panel verdict" aria-label="Verdict" aria-busy={isPending}>
          <div className="outcome" role="status">
            {verdict && <Correctness verdict={verdict} desk={desk} />}
            {problem && <h2 className="problem">It cannot be built</h2>}
            {problem && <ProblemReport problem={problem} desk={desk} />}
            {!outcome && <p>{error ?? 'Assembling…'}</p>}
          </div>
          {verdict?.edited && (
            <div>
              <CostTable label="Cost" original={verdict.original} edited={verdict.edited} />
              <p className="aside">On the {findBoard(choice.cpu, choice.board).title}, with the input below.</p>
            </div>
          )}
          <Findings run={run} desk={desk} />
          <SchemeTrial choice={choice} desk={desk} />
        </section>
      </div>
      <RunSection inputs={inputs} run={run} />
    </>
  );
}
