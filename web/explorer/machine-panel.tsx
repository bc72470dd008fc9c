import { lazy, Suspense, useContext, useMemo, type ReactNode } from 'react';
import { cyclesIn, MULTIPLICATIONS } from '../../library/index.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal, Digits, duration } from '../numbers.tsx';
import type { Side } from '../runner/runner.ts';
import { Commentary } from './commentary.tsx';
import { DEBUG, ExplorerContext, FrameContext } from './explorer-context.ts';
import { Registers } from './registers.tsx';
import { SourceView } from './source-view.tsx';
import './machine-panel.css';

const Debugger = lazy(() => import('../debugger/debugger.tsx'));

interface MachinePanelProps {
  readonly name: string;
  readonly side: Side;
  /** Stands beside the name. */
  readonly picker?: ReactNode;
  /** Stands below the source and the registers. */
  readonly children?: ReactNode;
}

function Body({ name, side }: MachinePanelProps): React.JSX.Element {
  const access = useContext(ExplorerContext);
  const [panel] = useLinkState(DEBUG, undefined);
  const plain = (
    <div className="machine-body">
      <SourceView side={side} name={name} />
      <Registers side={side} name={name} />
    </div>
  );
  if (!panel || !access?.sides.includes(side)) return plain;
  return (
    <Suspense fallback={plain}>
      <Debugger access={access} side={side} name={name} />
    </Suspense>
  );
}

/** One machine: its cycle count, source and registers. */
export function MachinePanel({ name, side, picker, children }: MachinePanelProps): React.JSX.Element {
  const { trace, board, end } = side.recording;
  const { cycles } = side.state;
  const isWholeRun = trace.steps.addresses.length === end.position;
  const kinds = useMemo(
    () => (isWholeRun ? MULTIPLICATIONS.filter((kind) => trace.regions.some((region) => region.kind === kind)) : []),
    [isWholeRun, trace],
  );
  const multiplying = kinds.reduce((sum, kind) => sum + cyclesIn(trace, kind, side.position), 0);
  // In prose it is neither a landmark nor a part of the outline.
  const isInProse = useContext(FrameContext) !== undefined;
  return (
    <section className="panel machine" role={isInProse ? 'group' : undefined} aria-label={name}>
      <div className="machine-head">
        <div className="machine-name">
          {isInProse ? <strong>{name}</strong> : <h2>{name}</h2>}
          {picker}
        </div>
        <div className="clock">
          <output aria-label="Cycles" aria-live="off">
            <Digits value={cycles} />
          </output>
          <p>
            cycles{kinds.length > 0 && <strong>, {decimal(multiplying)} multiplying</strong>}
            <br />
            {duration(cycles, board.clockHertz)}, {board.title}
          </p>
        </div>
      </div>
      <Body name={name} side={side} />
      <Commentary side={side} />
      {children}
    </section>
  );
}
