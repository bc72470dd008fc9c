import { useCallback, useMemo } from 'react';
import { CPUS, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { MachinePanel } from '../explorer/machine-panel.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { EntryPicker, useEntryInAddress, type RunViewProps } from '../pages/entry-page.tsx';
import { LifetimeChart } from '../pictures/lifetimes/lifetime-chart.tsx';
import { PictureTabs } from '../pictures/picture-tabs.tsx';
import { viewsFor } from '../pictures/views.ts';
import { FlameChart } from './flame-chart.tsx';
import { Attempts, SchemeFigures } from './scheme-figures.tsx';
import { SchemeInputs } from './scheme-inputs.tsx';
import { SchemePreview } from './scheme-preview.tsx';
import { useChartView } from './use-chart.ts';
import './scheme.css';

const STANDARDS =
  'ML-DSA and ML-KEM here follow FIPS 204 and FIPS 203, while the papers use round 3 of Dilithium and Kyber, whose arithmetic is the same.';

export function SchemeView({ side, runner, picker }: RunViewProps): React.JSX.Element {
  const { recording } = side;
  const view = useChartView(side, runner);
  const views = useMemo(() => (recording.picture === 'scheme' ? [] : viewsFor(recording)), [recording]);
  const onSeek = useCallback((position: number) => runner.seekSide(0, position), [runner]);
  return (
    <>
      <section className="panel scheme" role="group" aria-label="The whole run">
        <SchemeFigures summary={recording} />
        <FlameChart side={side} runner={runner} view={view} />
        <Attempts summary={recording} show={view.show} />
      </section>
      <div className="columns entry">
        <div className="panel">
          {views.length > 0 ? (
            <PictureTabs views={views} side={side} onSeek={onSeek} />
          ) : (
            <LifetimeChart side={side} onSeek={onSeek} />
          )}
        </div>
        <MachinePanel name={CPUS[recording.cpu].title} side={side} picker={picker} />
      </div>
    </>
  );
}

/** An operation of a whole scheme: its figures and its flame chart, above the machine at one moment of it. */
export default function SchemePage({ entry }: { readonly entry: Entry }): React.JSX.Element {
  const { operation, cpu } = entry;
  const editable = useInputs([entry]);
  useEntryInAddress(entry);
  const lead = (
    <>
      {operation.title}, in real {CPUS[cpu].title} code.
    </>
  );
  const note = (
    <p className="scheme-note">
      {operation.id.startsWith('ml-') && STANDARDS} The code is for study and benchmarking: it has no protection against
      power or fault attacks.
    </p>
  );
  const inputs = (
    <>
      <SchemeInputs operation={operation} {...editable} />
      {note}
    </>
  );
  return (
    <Explorer lead={lead} inputs={inputs} Preview={SchemePreview} {...editable}>
      {([side], runner) => (
        <SchemeView side={side!} runner={runner} picker={<EntryPicker entry={entry} side={side!} />} />
      )}
    </Explorer>
  );
}
