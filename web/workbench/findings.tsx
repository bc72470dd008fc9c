import type { Finding, FindingKind, Path } from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { inPageWords } from '../wording.ts';
import type { Checks } from './judge-checks.ts';
import { RunLink, SourceLink } from './reports.tsx';
import type { Desk } from './use-desk.ts';
import type { Run } from './use-run.ts';

const TITLES: Readonly<Record<FindingKind, string>> = {
  'secret-branch': 'Branch on a secret',
  'secret-address': 'Secret address',
  'secret-latency': 'Timing leak',
  range: 'Out of range',
  overflow: 'Overflow',
  'clobbered-register': 'Calling convention broken',
  'out-of-bounds': 'Access out of bounds',
  uninitialised: 'Uninitialised value',
};

const MOST_SHOWN = 20;

function Way({ path: { source, steps } }: { readonly path: Path }): React.JSX.Element {
  return (
    <details>
      <summary>From {source}</summary>
      <ol>
        {steps.map((step, index) => (
          <li key={index}>{step ? <RunLink to={step}>{step.instruction}</RunLink> : '…'}</li>
        ))}
      </ol>
    </details>
  );
}

function FindingItem({ finding, desk }: { readonly finding: Finding; readonly desk: Desk }): React.JSX.Element {
  const { kind, message, file, line, count, path } = finding;
  return (
    <li>
      <RunLink to={finding}>{TITLES[kind]}</RunLink>
      {count > 1 && `, ${decimal(count)} times`}
      {file && line && (
        <>
          {' at '}
          <SourceLink at={{ file, line }} desk={desk} />
        </>
      )}
      <p>{inPageWords(message)}</p>
      {path && path.steps.length > 0 && <Way path={path} />}
    </li>
  );
}

function Witness({ witness = [] }: Pick<Checks, 'witness'>): React.JSX.Element | undefined {
  const [first, second] = witness.flatMap((run) =>
    'input' in run ? { ...run, position: Number.MAX_SAFE_INTEGER } : [],
  );
  return (
    first &&
    second && (
      <p>
        It takes <RunLink to={first}>{`${countOf(first.cycles, 'cycle')} with one secret`}</RunLink> and{' '}
        <RunLink to={second}>{`${decimal(second.cycles)} with another`}</RunLink>.
      </p>
    )
  );
}

function summaryOf({ findings, secrets, isPartial }: Checks): string {
  const extent = isPartial ? 'before this run stopped' : 'in this run';
  if (findings.length > 0) return `The checkers find ${countOf(findings.length, 'fault')} ${extent}.`;
  const leaks = secrets.length > 0 ? '' : ' No argument is marked secret, so nothing could leak.';
  return `The checkers find nothing ${extent}.${leaks}`;
}

/** What the checkers say of the run on screen. Each finding leads to its moment and to its line. */
export function Findings({ run, desk }: { readonly run: Run; readonly desk: Desk }): React.JSX.Element | undefined {
  const { answer, error, isPending } = run.checks;
  if (run.isOutdated) return undefined;
  return (
    <div className="findings" role="group" aria-label="Checkers" aria-busy={isPending}>
      <p role="status" className={answer?.findings[0] && 'problem'}>
        {answer ? summaryOf(answer) : error ? `It could not be checked. ${inPageWords(error)}` : 'Checking…'}
      </p>
      <ul>
        {answer?.findings.slice(0, MOST_SHOWN).map((finding, index) => (
          <FindingItem key={index} finding={finding} desk={desk} />
        ))}
      </ul>
      <Witness witness={answer?.witness} />
    </div>
  );
}
