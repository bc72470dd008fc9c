// The parts that every verdict is made of.

import type { ErrorLocation } from '../../library/index.ts';
import { inputField } from '../explorer/use-inputs.ts';
import { NO_MOMENT } from '../explorer/use-linked-run.ts';
import { linkWith, navigate } from '../links/address.ts';
import { decimal } from '../numbers.tsx';
import { FileChooser } from './file-chooser.tsx';
import type { Cost, Occasion } from './judge/kernel.ts';
import type { Problem } from './judge/problems.ts';
import type { Desk } from './use-desk.ts';
import { baseName, safeName } from './work/work.ts';

function SourceLink({ at, desk }: { readonly at: ErrorLocation; readonly desk: Desk }): React.JSX.Element | null {
  if (at.file === undefined || at.line === undefined) return null;
  return (
    <button className="link" onClick={() => desk.reveal(at)}>
      {baseName(at.file)}:{at.line}
    </button>
  );
}

/** The moment goes into the address, so Back undoes it. */
export function goToRun({ position, input }: Occasion): void {
  navigate(linkWith({ ...NO_MOMENT, at: String(position), ...(input && inputField(input)) }));
  const timeline = document.querySelector<HTMLElement>('.timeline input');
  timeline?.focus({ preventScroll: true });
  document.querySelector('.run')?.scrollIntoView();
}

export function RunLink({ to, children }: { readonly to: Occasion; readonly children: string }): React.JSX.Element {
  return (
    <button className="link" onClick={() => goToRun(to)}>
      {children}
    </button>
  );
}

export function ProblemReport({
  problem,
  desk,
}: {
  readonly problem: Problem;
  readonly desk: Desk;
}): React.JSX.Element {
  const { message, missing } = problem;
  return (
    <div className="report">
      <p>
        <SourceLink at={problem} desk={desk} /> <span className="problem">{message}</span>
      </p>
      {missing !== undefined && (
        <FileChooser
          kind="file"
          onChoose={(offered) => desk.add(offered.map(({ file }) => ({ name: safeName(missing), file })))}
        >
          Add {baseName(missing)}
        </FileChooser>
      )}
    </div>
  );
}

/** Of the regions, only those that the edit has changed. */
function rowsOf(original: Cost, edited: Cost): (readonly [measure: string, from: number, to: number])[] {
  const regions = Object.entries(original.regions ?? {}).map(
    ([name, cycles]) => [`in ${name}`, cycles, edited.regions?.[name] ?? 0] as const,
  );
  return [
    ['Cycles', original.cycles, edited.cycles],
    ...regions.filter(([, from, to]) => from !== to),
    ['Stack, bytes', original.stackBytes, edited.stackBytes],
    ['Flash, bytes', original.flashBytes, edited.flashBytes],
  ];
}

function Change({ from, to }: { readonly from: number; readonly to: number }): React.JSX.Element {
  if (from === to) return <td>none</td>;
  const share = from > 0 && ` (${((100 * Math.abs(to - from)) / from).toFixed(1)}%)`;
  return (
    <td className={to < from ? 'success' : 'problem'}>
      {to > from && '+'}
      {decimal(to - from)}
      {share}
    </td>
  );
}

interface CostTableProps {
  readonly label: string;
  readonly original: Cost;
  readonly edited: Cost;
}

export function CostTable({ label, original, edited }: CostTableProps): React.JSX.Element {
  return (
    <table className="costs" aria-label={label}>
      <thead>
        <tr>
          <td />
          <th scope="col">Original</th>
          <th scope="col">Yours</th>
          <th scope="col">Change</th>
        </tr>
      </thead>
      <tbody>
        {rowsOf(original, edited).map(([measure, from, to]) => (
          <tr key={measure}>
            <th scope="row">{measure}</th>
            <td>{decimal(from)}</td>
            <td>{decimal(to)}</td>
            <Change from={from} to={to} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
