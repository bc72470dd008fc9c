import { useCallback } from 'react';
import { recordCircuit, type CircuitRecording } from '../../../library/index.ts';
import { Inputs } from '../../explorer/inputs.tsx';
import { useSeededInput } from '../../explorer/use-inputs.ts';
import { useAddress } from '../../links/address.ts';
import { wholeNumber } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { ActivityPicture } from './activity-picture.tsx';
import { ClockControls } from './clock-controls.tsx';
import { CycleCount } from '../cycle-count.tsx';
import { DatapathPicture } from './datapath-picture.tsx';
import { RamPicture } from './ram-picture.tsx';
import type { HardwareViewProps } from '../hardware-view.tsx';
import { useLatest } from '../use-latest.ts';
import { VerilogView } from './verilog-view.tsx';

const CLOCK = { name: 'at', codec: wholeNumber() };

function Clocks({ recording }: { readonly recording: CircuitRecording }): React.JSX.Element {
  const { clocks, cycles, entry, problem } = recording;
  const [wanted, onSeek] = useLinkState(CLOCK, 0);
  const clock = Math.min(wanted, cycles);
  return (
    <>
      <ClockControls clock={clock} length={cycles} onSeek={onSeek} />
      <div className="columns hardware">
        <div className="panel">
          <DatapathPicture command={entry.command} state={clocks[clock]!} />
          <ActivityPicture clocks={clocks} clock={clock} onSeek={onSeek} />
        </div>
        <div className="panel">
          <CycleCount name="Arithmetic unit" cycles={clock}>
            cycles of the simulated Verilog
            <br />
            <span className={problem && 'problem'}>{problem ?? 'Its final result matches the reference'}</span>
          </CycleCount>
          <RamPicture clocks={clocks} clock={clock} onSeek={onSeek} />
        </div>
      </div>
      <VerilogView />
    </>
  );
}

/** A circuit of the catalog, clock by clock. */
export function CircuitView({ id, lead }: HardwareViewProps): React.JSX.Element {
  const { input, seed, onChange, onRandomise } = useSeededInput();
  const { value: recording, problem } = useLatest(
    useCallback(() => recordCircuit(id, { input, seed }), [id, input, seed]),
  );
  const visit = useAddress((address) => address.visit);
  return (
    <>
      <div className="lead">
        {lead}
        {recording && <Inputs key={visit} {...{ recording, problem, onChange, onRandomise }} />}
      </div>
      {recording ? (
        <Clocks recording={recording} />
      ) : (
        <p className={problem ? 'problem' : 'loading'} role="status">
          {problem ?? 'Simulating…'} {problem && <button onClick={onRandomise}>Random</button>}
        </p>
      )}
    </>
  );
}
