import { useCallback, useState } from 'react';
import { findEntry } from '../../library/index.ts';
import { shortText } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import type { MachineChoice } from '../runner/machines.ts';
import type { SchemeVerdict } from './judge/scheme.ts';
import { CostTable, ProblemReport } from './reports.tsx';
import type { Desk } from './use-desk.ts';
import { useJudge, type Question } from './judge/use-judge.ts';
import type { Work } from './work/work.ts';

interface SchemeTrialProps {
  readonly choice: MachineChoice;
  readonly desk: Desk;
}

const SCHEME = { name: 'scheme', codec: shortText };

function Outcome({ verdict, desk }: { readonly verdict: SchemeVerdict; readonly desk: Desk }): React.JSX.Element {
  const { original, edited, problem, isSame } = verdict;
  if (!edited) return <ProblemReport problem={problem!} desk={desk} />;
  return (
    <>
      {edited.problem ? (
        <p className="problem">The scheme’s output is wrong: {edited.problem}</p>
      ) : (
        <p className="success">The scheme’s output matches the reference.</p>
      )}
      {isSame && <p>No code that this scheme runs has been changed.</p>}
      <CostTable label="Cost of the scheme" original={original} edited={edited} />
    </>
  );
}

function Trial({
  choice,
  desk,
  schemes,
}: SchemeTrialProps & { readonly schemes: readonly string[] }): React.JSX.Element {
  const [wanted, setWanted] = useLinkState(SCHEME, undefined);
  const scheme =
    schemes.find((id) => id === wanted) ?? schemes.find((id) => /\/(sign|decaps)\//.test(id)) ?? schemes[0]!;
  const [asked, setAsked] = useState<{ scheme: string; work: Work; question: Question<SchemeVerdict> }>();
  const isCurrent = asked?.scheme === scheme && asked.work === desk.work;
  const { answer, error, isPending } = useJudge(isCurrent ? asked.question : undefined);
  const { work } = desk;
  const start = (): void => setAsked({ scheme, work, question: (judge) => judge.judgeScheme(scheme, choice, work) });
  return (
    <>
      <div className="trial">
        <select aria-label="Scheme" value={scheme} onChange={(event) => setWanted(event.target.value)}>
          {schemes.map((id) => {
            const { operation, variant } = findEntry(id, choice.cpu);
            return (
              <option key={id} value={id}>
                {operation.title} ({variant.name})
              </option>
            );
          })}
        </select>
        <button onClick={isPending ? () => setAsked(undefined) : start}>
          {isPending ? 'Cancel' : 'Run the scheme'}
        </button>
      </div>
      <div className="outcome" role="status">
        {isPending ? (
          'Running it as it was, and then with your edit…'
        ) : answer ? (
          <Outcome verdict={answer} desk={desk} />
        ) : (
          error
        )}
      </div>
    </>
  );
}

/** A whole signature or key exchange, before and after the edit. */
export function SchemeTrial({ choice, desk }: SchemeTrialProps): React.JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const question = useCallback<Question<string[]>>((judge) => judge.schemesFor(choice), [choice]);
  const { answer: schemes, error } = useJudge(isOpen ? question : undefined);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>Run a whole scheme with the edit</summary>
      {schemes?.length ? (
        <Trial choice={choice} desk={desk} schemes={schemes} />
      ) : (
        <p>{error ?? (schemes ? 'No scheme on this CPU uses this kernel.' : 'Looking for the schemes that use it…')}</p>
      )}
    </details>
  );
}
