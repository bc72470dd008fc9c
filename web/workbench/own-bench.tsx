import { useCallback, useMemo } from 'react';
import type { Cpu } from '../../library/index.ts';
import { useInputs } from '../explorer/use-inputs.ts';
import { catalogLink } from '../routes.ts';
import type { RunRequest } from '../runner/machines.ts';
import { Buffers } from './buffers.tsx';
import { CallForm } from './call-form.tsx';
import { CallOutcome } from './call-outcome.tsx';
import { FileChooser } from './file-chooser.tsx';
import { FilesPanel } from './files-panel.tsx';
import { Findings } from './findings.tsx';
import type { CallVerdict } from './judge/call.ts';
import { RunSection } from './run-section.tsx';
import { nttFor, starterFor } from './work/starters.ts';
import type { Desk } from './use-desk.ts';
import { useJudge, type Question, type Reply } from './judge/use-judge.ts';
import { useRun, type Runnable } from './use-run.ts';
import type { Work } from './work/work.ts';

interface OwnBenchProps {
  readonly cpu: Cpu;
  readonly desk: Desk;
}

function Invitation({ cpu, desk }: OwnBenchProps): React.JSX.Element {
  const ntt = nttFor(cpu);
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
        {ntt && <button onClick={() => desk.edit(() => ntt)}>Start from an NTT</button>}
      </div>
      <p>
        To change one of <a href={catalogLink(cpu)}>our kernels</a>, open it and press Edit.
      </p>
    </section>
  );
}

function Definitions({
  text,
  onChange,
}: {
  readonly text: string;
  readonly onChange: (text: string) => void;
}): React.JSX.Element {
  return (
    <label className="definitions">
      Define
      <input
        placeholder="N=512 FAST, as with -D"
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

type Answer = CallVerdict & { readonly runnable?: Runnable };

function useVerdict(work: Work, request: RunRequest): Reply<Answer> {
  return useJudge(
    useCallback<Question<Answer>>(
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
}

function Bench({ cpu, desk }: OwnBenchProps): React.JSX.Element {
  const inputs = useInputs([{ id: '', cpu }]);
  const { answer, error, isPending } = useVerdict(desk.work, inputs.request);
  const { functions = [], contractArgs = [], returned } = answer ?? {};
  const run = useRun(inputs.request, answer?.runnable);
  const remarks = useMemo(
    () => [answer?.problems ?? [], answer?.fault ?? [], run.remarks].flat(),
    [answer, run.remarks],
  );
  // What is typed into the form shows at once, without waiting for the verdict on it.
  const call = isPending ? (desk.work.call ?? answer?.call) : answer?.call;
  // Any edit settles the call, which would otherwise leave a file as soon as that had an error.
  const change = (part: Partial<Work>): void => desk.edit((work) => ({ ...work, call, ...part }));
  const put: Desk['put'] = (files) => {
    desk.put(files);
    change({});
  };
  const isPreprocessed = desk.files.some(({ name }) => /\.(S|sx)$/.test(name));
  return (
    <>
      <div className="bench">
        <FilesPanel desk={{ ...desk, put }} cpu={cpu} remarks={remarks} mainFile={answer?.call?.file} />
        <section className="panel verdict" aria-label="Verdict" aria-busy={isPending}>
          {call && (
            <CallForm
              cpu={cpu}
              call={call}
              functions={functions}
              contractArgs={contractArgs}
              onChange={(changed) => change({ call: changed })}
            />
          )}
          {(isPreprocessed || desk.work.defines) && (
            <Definitions text={desk.work.defines ?? ''} onChange={(defines) => change({ defines })} />
          )}
          <div className="outcome" role="status">
            {answer ? <CallOutcome verdict={answer} desk={desk} /> : <p>{error ?? 'Assembling…'}</p>}
          </div>
          <Findings run={run} desk={desk} />
          {returned?.buffers[0] && <Buffers buffers={returned.buffers} args={[...call!.args, ...contractArgs]} />}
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
