import { useCallback, useContext, useMemo, useState, type ComponentType, type ReactNode } from 'react';
import { transformAt, type Data, type Picture, type SchemeProgress } from '../../library/index.ts';
import { useAddress } from '../links/address.ts';
import { oneOf } from '../links/codecs.ts';
import { StartAfresh } from '../links/notices.tsx';
import { useLinkState } from '../links/use-link-state.ts';
import type { Runner, Side, Snapshot } from '../runner/runner.ts';
import { DEBUG, ExplorerContext, FrameContext } from './explorer-context.ts';
import { Inputs, Refusal } from './inputs.tsx';
import { RunStatus } from './run-status.tsx';
import { Transport } from './transport.tsx';
import type { EditableRequest } from './use-inputs.ts';
import { useLinkedRun } from './use-linked-run.ts';
import { FormatContext, formatter, NotationPicker, NOTATIONS, type Notation } from './value-format.tsx';

interface ExplorerProps extends EditableRequest {
  /** One sentence that says what is on the screen. */
  readonly lead: ReactNode;
  /** The lead's level, which is lower where the explorer is only part of a page. */
  readonly heading?: 'h1' | 'h2' | 'p';
  /** Stands in place of the usual fields. */
  readonly inputs?: ReactNode;
  /** Stands in place of the machines while a long run is being profiled. */
  readonly Preview?: ComponentType<NonNullable<SchemeProgress['preview']>>;
  readonly children: (sides: readonly Side[], runner: Runner) => ReactNode;
}

const NOTATION = { name: 'values', codec: oneOf(Object.keys(NOTATIONS) as Notation[]) };

/** Keccak's words are patterns of bits. Nussbaumer's are declared unsigned only because they may wrap. */
const FIRST_NOTATIONS: Partial<Record<Picture, Notation>> = { keccak: 'hex', nussbaumer: 'signed' };

/** Until there is a run to show. A long one has a status of its own. */
function Waiting({ problem, progress, isCancelled }: Snapshot): ReactNode {
  if (progress || isCancelled) return null;
  return (
    <p className={problem ? 'problem' : 'loading'} role="status">
      {problem ?? 'Assembling…'} {problem && <StartAfresh />}
    </p>
  );
}

/** Prose leaves the debugger to the explorer's own page. */
function DebugButton(): ReactNode {
  const [panel, setPanel] = useLinkState(DEBUG, undefined);
  if (useContext(FrameContext) && !panel) return null;
  return (
    <button aria-pressed={panel !== undefined} onClick={() => setPanel(panel ? undefined : 'memory')}>
      Debug
    </button>
  );
}

/** The frame around every view of running code: its inputs and its controls. */
export function Explorer(props: ExplorerProps): React.JSX.Element {
  const { lead, heading: Heading = 'h1', inputs, Preview, request, onChange, onRandomise, children } = props;
  const [snapshot, runner] = useLinkedRun(request);
  const { sides, problem, progress } = snapshot;
  const [chosen, setNotation] = useLinkState(NOTATION, undefined);
  const recording = sides[0]?.recording;
  const notation = chosen ?? (recording && FIRST_NOTATIONS[recording.picture]) ?? 'natural';
  // A stage of a product may work modulo a prime of its own.
  const modulus = recording && (transformAt(recording.trace, sides[0]!.position)?.modulus ?? recording.modulus);
  const format = useMemo(() => formatter(notation, modulus), [notation, modulus]);
  // Inputs that a picture picks or a link brings replace whatever has been typed, so each gets fresh fields.
  const visit = useAddress((address) => address.visit);
  const [picks, setPicks] = useState(0);
  const onPickInputs = useCallback(
    (input: Data) => {
      setPicks((count) => count + 1);
      onChange(input);
    },
    [onChange],
  );
  return (
    <>
      <div className="lead">
        <Heading>{lead}</Heading>
        {inputs}
        {inputs && recording && problem && <Refusal reason={problem} />}
        {!inputs && recording && (
          <Inputs
            key={picks + visit}
            recording={recording}
            problem={problem}
            onChange={onChange}
            onRandomise={onRandomise}
          />
        )}
      </div>
      <RunStatus snapshot={snapshot} runner={runner} />
      {Preview && progress?.preview ? (
        <Preview {...progress.preview} />
      ) : recording ? (
        <FormatContext value={format}>
          <Transport runner={runner} sides={sides}>
            <NotationPicker notation={notation} hasModulus={Boolean(modulus)} onChange={setNotation} />
            <DebugButton />
          </Transport>
          <ExplorerContext value={{ runner, request: snapshot.request!, sides, onPickInputs }}>
            {children(sides, runner)}
          </ExplorerContext>
        </FormatContext>
      ) : (
        <Waiting {...snapshot} />
      )}
    </>
  );
}
