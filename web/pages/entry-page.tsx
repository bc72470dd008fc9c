import { useCallback, useEffect, useMemo, type ReactNode } from 'react';
import { CATALOG, CPUS, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { MachinePanel } from '../explorer/machine-panel.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { NO_MOMENT } from '../explorer/use-linked-run.ts';
import { VariantPicker } from '../explorer/variant-picker.tsx';
import { changeAddress, currentAddress, linkWith, navigate } from '../links/address.ts';
import { LifetimeChart } from '../pictures/lifetimes/lifetime-chart.tsx';
import { PictureTabs } from '../pictures/picture-tabs.tsx';
import { StagesPicture } from '../pictures/stages/stages-picture.tsx';
import { viewsFor } from '../pictures/views.ts';
import { entryPath, workbenchLink } from '../routes.ts';
import type { Runner, Side } from '../runner/runner.ts';

interface EntryPickerProps {
  readonly entry: Entry;
  readonly side: Side;
}

/** Leads to the other variants that the entry's CPU has, and to the workbench. */
export function EntryPicker({ entry, side }: EntryPickerProps): React.JSX.Element {
  const variants = CATALOG.filter(({ operation, cpu }) => operation === entry.operation && cpu === entry.cpu);
  const choose = ({ id }: Entry): void =>
    navigate(
      linkWith({ ...NO_MOMENT, cycles: undefined, layout: undefined }, { ...currentAddress(), path: entryPath(id) }),
    );
  return (
    <>
      <VariantPicker label="Variant" entries={variants} chosen={side.recording} onChange={choose} />
      {!entry.operation.scheme && <a href={workbenchLink(entry.id, entry.cpu)}>Edit</a>}
    </>
  );
}

/** Another release may have another default variant, so the address names this one. */
export function useEntryInAddress({ id, cpu }: Entry): void {
  useEffect(() => changeAddress({ cpu }, entryPath(id)));
}

export interface RunViewProps {
  readonly side: Side;
  readonly runner: Runner;
  /** Stands beside the machine's name. */
  readonly picker?: ReactNode;
}

/** One machine beside its pictures. */
export function RunView({ side, runner, picker }: RunViewProps): React.JSX.Element {
  const { recording } = side;
  const views = useMemo(() => viewsFor(recording), [recording]);
  const onSeek = useCallback((position: number) => runner.seekSide(0, position), [runner]);
  const stages = recording.outline.length > 1 && <StagesPicture side={side} onSeek={onSeek} />;
  const lifetimes = <LifetimeChart side={side} onSeek={onSeek} />;
  const isExcerpt = recording.trace.steps.addresses.length < recording.end.position;
  const lead = (recording.picture === 'stages' || (recording.picture === 'butterflies' && isExcerpt)) && stages;
  const tabs = views.length > 0 && <PictureTabs views={views} side={side} onSeek={onSeek} />;
  // Nussbaumer's pictures are tall and change with the stage, so their map stands beside them.
  const belowMachine = (recording.picture === 'nussbaumer' && stages) || lifetimes;
  return (
    <div className="columns entry">
      <div className="panel">
        {lead}
        {tabs || (!lead && lifetimes)}
      </div>
      <MachinePanel name={CPUS[recording.cpu].title} side={side} picker={picker}>
        {(lead || tabs) && belowMachine}
      </MachinePanel>
    </div>
  );
}

/** Any entry of the catalog, beside its pictures. */
export function EntryPage({ entry }: { readonly entry: Entry }): React.JSX.Element {
  const { operation, cpu } = entry;
  useEntryInAddress(entry);
  return (
    <Explorer lead={`${operation.title}, in real ${CPUS[cpu].title} code.`} {...useInputs([entry], operation.example)}>
      {([side], runner) => <RunView side={side!} runner={runner} picker={<EntryPicker entry={entry} side={side!} />} />}
    </Explorer>
  );
}
