import { useMemo } from 'react';
import { butterfliesOf, CATALOG, CPUS, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { MachinePanel } from '../explorer/machine-panel.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { VariantPicker } from '../explorer/variant-picker.tsx';
import { LifetimeChart } from '../pictures/lifetime-chart.tsx';
import { butterflyIndexAt, TransformPicture } from '../pictures/transform-picture.tsx';
import { entryLink, navigate } from '../routes.ts';
import { lengthOf, type Side } from '../runner/runner.ts';

interface EntryViewProps {
  readonly entry: Entry;
  readonly side: Side;
  readonly onSeek: (position: number) => void;
}

function EntryView({ entry, side, onSeek }: EntryViewProps): React.JSX.Element {
  const { recording } = side;
  const position = side.state.instructions;
  const butterflies = useMemo(() => butterfliesOf(recording.trace), [recording]);
  const butterfly = butterflies[butterflyIndexAt(butterflies, position)];
  const variants = CATALOG.filter(({ operation, cpu }) => operation === entry.operation && cpu === entry.cpu);
  const picker = (
    <VariantPicker
      label="Variant"
      entries={variants}
      id={recording.id}
      onChange={(id) => navigate(entryLink(id, entry.cpu))}
    />
  );
  const [from, to] = [butterfly?.start.position ?? 0, butterfly?.end?.position ?? lengthOf(recording)];
  const lifetimes = <LifetimeChart recording={recording} from={from} to={to} position={position} onSeek={onSeek} />;

  return (
    <div className="columns">
      {entry.picture === 'butterflies' ? (
        <TransformPicture trace={recording.trace} butterflies={butterflies} position={position} onSeek={onSeek} />
      ) : (
        <div className="panel">{lifetimes}</div>
      )}
      <MachinePanel name={CPUS[recording.cpu].title} side={side} picker={picker}>
        {butterfly && lifetimes}
      </MachinePanel>
    </div>
  );
}

/** Any entry of the catalog, beside its picture. */
export function EntryPage({ entry }: { readonly entry: Entry }): React.JSX.Element {
  const { operation, cpu } = entry;
  const pace = entry.picture === 'butterflies' ? 'one butterfly at a time' : 'one instruction at a time';
  return (
    <Explorer
      lead={`${operation.title}, in real ${CPUS[cpu].title} assembly, ${pace}.`}
      {...useInputs([entry.id], cpu)}
    >
      {([side], runner) => <EntryView entry={entry} side={side!} onSeek={runner.seek} />}
    </Explorer>
  );
}
