import { useCallback, useMemo, type ReactNode } from 'react';
import { CycleSpanContext, LifetimeChart } from '../pictures/lifetimes/lifetime-chart.tsx';
import { PictureTabs } from '../pictures/picture-tabs.tsx';
import { viewsFor } from '../pictures/views.ts';
import type { Runner, Side } from '../runner/runner.ts';
import { MachinePanel } from './machine-panel.tsx';

interface RaceProps {
  readonly sides: readonly Side[];
  readonly runner: Runner;
  readonly names: readonly string[];
  /** Each stands beside its machine's name. */
  readonly pickers?: readonly ReactNode[];
}

function Contender({
  index,
  sides,
  runner,
  names,
  pickers,
}: RaceProps & { readonly index: number }): React.JSX.Element {
  const side = sides[index]!;
  const { recording } = side;
  const views = useMemo(() => [{ name: 'Registers', Picture: LifetimeChart }, ...viewsFor(recording)], [recording]);
  const onSeek = useCallback((position: number) => runner.seekSide(index, position), [runner, index]);
  const name = names[index]!;
  const isAmbiguous = names.every((each) => each === name);
  return (
    <MachinePanel name={isAmbiguous ? `${name} ${index + 1}` : name} side={side} picker={pickers?.[index]}>
      <PictureTabs views={views} side={side} onSeek={onSeek} />
    </MachinePanel>
  );
}

/** Machines side by side, each above its pictures, on one axis of time. */
export function Race(props: RaceProps): React.JSX.Element {
  return (
    <CycleSpanContext value={Math.max(...props.sides.map(({ recording }) => recording.end.cycle))}>
      <div className="columns">
        {props.sides.map((_, index) => (
          <Contender key={index} index={index} {...props} />
        ))}
      </div>
    </CycleSpanContext>
  );
}
