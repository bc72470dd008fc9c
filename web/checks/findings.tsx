import type { ErrorLocation, Finding, FindingKind, Path, Step } from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { inPageWords } from '../wording.ts';
import type { Checks } from '../workbench/judge/checks.ts';
import type { Occasion } from '../workbench/judge/kernel.ts';
import type { Reply } from '../workbench/judge/use-judge.ts';
import { baseName } from '../workbench/work/work.ts';
import './findings.css';

interface Leads {
  readonly onGo: (occasion: Occasion) => void;
  /** Shows a line in an editor, if there is one. */
  readonly onReveal?: (location: ErrorLocation) => void;
}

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

const placeOf = ({ file, line }: Pick<Step, 'file' | 'line'>): string => (file ? `${baseName(file)}:${line}` : '');

function Link({ onClick, children }: { readonly onClick: () => void; readonly children: string }): React.JSX.Element {
  return (
    <button className="link" onClick={onClick}>
      {children}
    </button>
  );
}

function Way({ path: { source, steps }, onGo }: Leads & { readonly path: Path }): React.JSX.Element {
  if (steps.length === 0) return <p>From {source}.</p>;
  return (
    <details>
      <summary>From {source}</summary>
      <ol>
        {steps.map((step, index) => (
          <li key={index}>
            {step ? <Link onClick={() => onGo(step)}>{step.instruction}</Link> : '…'}
            {step && <span>{placeOf(step)}</span>}
          </li>
        ))}
      </ol>
    </details>
  );
}

function FindingItem({ finding, onGo, onReveal }: Leads & { readonly finding: Finding }): React.JSX.Element {
  const { kind, message, file, line, count, path } = finding;
  const place = placeOf(finding);
  return (
    <li>
      <Link onClick={() => onGo(finding)}>{TITLES[kind]}</Link>
      {count > 1 && `, ${decimal(count)} times`}
      {place && ' at '}
      {file && line && onReveal ? <Link onClick={() => onReveal({ file, line })}>{place}</Link> : place}
      <p>{inPageWords(message)}</p>
      {path && <Way path={path} onGo={onGo} />}
    </li>
  );
}

/** A user's own arguments are theirs to change, so a witness for those is only shown. */
function Witness({ witness, onGo }: Leads & Required<Pick<Checks, 'witness'>>): React.JSX.Element {
  const [first, second] = witness.map((run, index) => {
    const text =
      index === 0 ? `${countOf(run.cycles, 'cycle')} with one secret` : `${decimal(run.cycles)} with another`;
    if (!('input' in run)) return text;
    return <Link onClick={() => onGo({ input: run.input, position: Number.MAX_SAFE_INTEGER })}>{text}</Link>;
  });
  const calls = witness.flatMap((run) => ('args' in run ? run.args.join(' ') : []));
  return (
    <>
      <p>
        It takes {first} and {second}.
      </p>
      {calls.length > 0 && (
        <details>
          <summary>The arguments of both runs</summary>
          <textarea aria-label="Arguments" readOnly value={calls.join('\n')} />
        </details>
      )}
    </>
  );
}

function Declassified({ declassified }: Pick<Checks, 'declassified'>): React.JSX.Element {
  return (
    <details>
      <summary>Secrets are made public at {countOf(declassified.length, 'line')}</summary>
      <ul>
        {declassified.map((mark, index) => (
          <li key={index}>
            {placeOf(mark)}: {mark.reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

function summaryOf({ findings, secrets, isPartial }: Checks): string {
  const extent = isPartial ? 'before this run stopped' : 'in this run';
  if (findings.length > 0) return `The checkers find ${countOf(findings.length, 'fault')} ${extent}.`;
  const leaks = secrets.length > 0 ? '' : ' No argument is marked secret, so nothing could leak.';
  return `The checkers find nothing ${extent}.${leaks}`;
}

/** What the checkers say of a run. Each finding, and each step on the way to it, leads to its moment. */
export function FindingList({ checks, ...leads }: Leads & { readonly checks: Reply<Checks> }): React.JSX.Element {
  const { answer, error, isPending } = checks;
  return (
    <div className="findings" role="group" aria-label="Checkers" aria-busy={isPending}>
      <p role="status" className={answer?.findings[0] && 'problem'}>
        {answer ? summaryOf(answer) : error ? `It could not be checked. ${inPageWords(error)}` : 'Checking…'}
      </p>
      <ul>
        {answer?.findings.slice(0, MOST_SHOWN).map((finding, index) => (
          <FindingItem key={index} finding={finding} {...leads} />
        ))}
      </ul>
      {answer?.witness && <Witness witness={answer.witness} {...leads} />}
      {answer?.declassified[0] && <Declassified declassified={answer.declassified} />}
    </div>
  );
}
