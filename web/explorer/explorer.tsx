import type { ReactNode } from 'react';
import type { Runner, Side } from '../runner/runner.ts';
import { useRunner } from '../runner/use-runner.ts';
import { Inputs } from './inputs.tsx';
import { Transport } from './transport.tsx';
import type { EditableRequest } from './use-inputs.ts';

interface ExplorerProps extends EditableRequest {
  /** One sentence that says what is on the screen. */
  readonly lead: ReactNode;
  readonly children: (sides: readonly Side[], runner: Runner) => ReactNode;
}

/** The frame around every view of running code: its inputs and its controls. */
export function Explorer({ lead, request, onChange, onRandomise, children }: ExplorerProps): React.JSX.Element {
  const [{ sides, problem }, runner] = useRunner(request);
  const [first] = sides;
  return (
    <>
      <div className="lead">
        <h1>{lead}</h1>
        {first && (
          <Inputs recording={first.recording} problem={problem} onChange={onChange} onRandomise={onRandomise} />
        )}
      </div>
      {first ? (
        <>
          <Transport runner={runner} sides={sides} />
          {children(sides, runner)}
        </>
      ) : (
        <p className={problem ? 'problem' : 'loading'} role="status">
          {problem ?? 'Assembling…'}
        </p>
      )}
    </>
  );
}
