import { COST_EXPLANATIONS, rowAt, type MachineState, type Recording } from '../../library/index.ts';
import { countOf } from '../numbers.tsx';
import type { Side } from '../runner/runner.ts';
import { inPageWords } from '../wording.ts';
import { useFormat } from './value-format.tsx';

function explainCost({ cycles, terms }: NonNullable<MachineState['previous']>): string {
  const reasons = terms.map(({ reason }) => COST_EXPLANATIONS[reason]).join(', and ');
  return `${countOf(cycles, 'cycle')}${reasons ? `: ${reasons}` : ''}.`;
}

function Ending({ recording: { ending } }: { readonly recording: Recording }): React.JSX.Element {
  const format = useFormat();
  if ('fault' in ending) {
    const { message, file, line } = ending.fault;
    return <span className="problem">{`${inPageWords(message)}${file ? ` (${file}:${line})` : ''}`}</span>;
  }
  const { outputs, problem, hasNoReference } = ending.verdict;
  if (hasNoReference) return <span>Returned {format(outputs.result as number, { bits: 32 })}.</span>;
  if (problem) return <span className="problem">Wrong: {problem}</span>;
  const { r } = outputs;
  const returned =
    typeof r === 'number' || typeof r === 'bigint' ? `Returned ${format(r)}, which matches` : 'The output matches';
  return <span className="success">{returned} the reference.</span>;
}

/** The instruction that has just run and why it cost what it did, and the one that comes next. */
export function Commentary({ side: { recording, state } }: { readonly side: Side }): React.JSX.Element {
  const { previous } = state;
  const next = rowAt(recording.listing, state.pc);
  const hasEnded = state.instructions === recording.end.position;
  return (
    <dl className="commentary">
      <dt>Last</dt>
      <dd>
        {previous ? (
          <>
            <code>{rowAt(recording.listing, previous.address)?.disassembly}</code> {explainCost(previous)}
          </>
        ) : (
          'Nothing has run yet. Press Step, or the → key.'
        )}
      </dd>
      <dt>{hasEnded ? 'End' : 'Next'}</dt>
      <dd>
        {hasEnded ? (
          <Ending recording={recording} />
        ) : (
          <>
            <code>{next?.disassembly}</code> {next?.help}
          </>
        )}
      </dd>
    </dl>
  );
}
