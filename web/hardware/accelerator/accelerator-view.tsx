import { useCallback, useMemo } from 'react';
import { DESIGN_COUNTS, publishedDesign, schedule, type Design, type Workload } from '../../../library/index.ts';
import { useSeededInput } from '../../explorer/use-inputs.ts';
import { wholeNumber, type Codec } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { countOf } from '../../numbers.tsx';
import { countsUpTo, CriticalPath, Designs } from './bottlenecks.tsx';
import { CycleCount } from '../cycle-count.tsx';
import { GanttChart } from './gantt-chart.tsx';
import type { HardwareViewProps } from '../hardware-view.tsx';
import { useLatest } from '../use-latest.ts';
import { workOf, type Work } from './work.ts';

const onOrOff: Codec<boolean> = {
  read: (text) => (text === 'on' ? true : text === 'off' ? false : undefined),
  write: (isOn) => (isOn ? 'on' : 'off'),
};
const CORES = { name: 'cores', codec: wholeNumber(1, DESIGN_COUNTS.keccakCores.most) };
const UNITS = { name: 'units', codec: wholeNumber(1, DESIGN_COUNTS.arithmeticUnits.most) };
const PIPELINE = { name: 'pipeline', codec: onOrOff };
const EAGER = { name: 'eager', codec: onOrOff };
const ATTEMPT = { name: 'attempt', codec: wholeNumber(1) };

function useDesign(published: Design): [Design, (design: Design) => void] {
  const [keccakCores, setCores] = useLinkState(CORES, published.keccakCores);
  const [arithmeticUnits, setUnits] = useLinkState(UNITS, published.arithmeticUnits);
  const [isPipelined, setIsPipelined] = useLinkState(PIPELINE, published.isPipelined);
  const [isEager, setIsEager] = useLinkState(EAGER, published.isEager);
  const setDesign = (design: Design): void => {
    setCores(design.keccakCores);
    setUnits(design.arithmeticUnits);
    setIsPipelined(design.isPipelined);
    setIsEager(design.isEager);
  };
  return [{ keccakCores, arithmeticUnits, isPipelined, isEager }, setDesign];
}

interface DesignControlsProps extends Pick<Workload, 'operation'> {
  readonly design: Design;
  readonly onChange: (design: Design) => void;
}

function DesignControls({ operation, design, onChange }: DesignControlsProps): React.JSX.Element {
  const toggle = (name: 'isPipelined' | 'isEager', label: string): React.JSX.Element => (
    <label>
      <input
        type="checkbox"
        checked={design[name]}
        onChange={({ target }) => onChange({ ...design, [name]: target.checked })}
      />
      {label}
    </label>
  );
  return (
    <div className="transport design" role="group" aria-label="Design">
      {(['keccakCores', 'arithmeticUnits'] as const).map((name) => (
        <label key={name}>
          {DESIGN_COUNTS[name].title}
          <select value={design[name]} onChange={({ target }) => onChange({ ...design, [name]: Number(target.value) })}>
            {countsUpTo(DESIGN_COUNTS[name].most).map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
      ))}
      {operation === 'sign' && toggle('isPipelined', 'Two-stage pipeline')}
      {toggle('isEager', 'Start on each polynomial as it arrives')}
      <button onClick={() => onChange(publishedDesign(operation))}>As in the paper</button>
    </div>
  );
}

function Model({ workload, latencies }: Work): React.JSX.Element {
  const { operation, challenges } = workload;
  const [design, setDesign] = useDesign(publishedDesign(operation));
  const [focus, setFocus] = useLinkState(ATTEMPT, undefined);
  const { isPipelined, isEager } = design;
  const schedules = useMemo(
    () =>
      countsUpTo(DESIGN_COUNTS.arithmeticUnits.most).map((arithmeticUnits) =>
        countsUpTo(DESIGN_COUNTS.keccakCores.most).map((keccakCores) =>
          schedule(workload, latencies, { keccakCores, arithmeticUnits, isPipelined, isEager }),
        ),
      ),
    [workload, latencies, isPipelined, isEager],
  );
  const chosen = schedules[design.arithmeticUnits - 1]![design.keccakCores - 1]!;
  return (
    <>
      <DesignControls operation={operation} design={design} onChange={setDesign} />
      <div className="panel hardware">
        <CycleCount name="Accelerator (a model)" cycles={chosen.cycles}>
          cycles in the model{operation === 'sign' && <strong>, for {countOf(challenges.length, 'attempt')}</strong>}
          <br />
          The work is that of a real run in the emulator
        </CycleCount>
        <GanttChart schedule={chosen} focus={focus} onFocus={setFocus} />
        <div className="columns">
          <CriticalPath schedule={chosen} />
          <Designs schedules={schedules} chosen={chosen} onChoose={setDesign} />
        </div>
      </div>
    </>
  );
}

/** The whole accelerator's schedule for one operation of ML-DSA, such as `ml-dsa-44/sign`. */
export function AcceleratorView({ id, lead }: HardwareViewProps): React.JSX.Element {
  const { input, seed, onRandomise } = useSeededInput();
  const { value: work, problem } = useLatest(useCallback(() => workOf(id, { input, seed }), [id, input, seed]));
  return (
    <>
      <div className="lead">
        {lead}
        <div className="inputs" role="group" aria-label="Inputs">
          Key and message from seed {seed}
          <button onClick={onRandomise}>Random</button>
        </div>
      </div>
      {(problem ?? !work) && (
        <p className={problem ? 'problem' : 'loading'} role="status">
          {problem ?? 'Running ML-DSA in the emulator…'}
        </p>
      )}
      {work && !problem && <Model {...work} />}
    </>
  );
}
