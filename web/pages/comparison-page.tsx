import { useCallback, useMemo } from 'react';
import { CATALOG, CPUS, reference, type Cpu, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { MachinePanel } from '../explorer/machine-panel.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { NO_MOMENT } from '../explorer/use-linked-run.ts';
import { VariantPicker } from '../explorer/variant-picker.tsx';
import { linkWith, navigate } from '../links/address.ts';
import { listOf, type Codec } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import { CycleSpanContext, LifetimeChart } from '../pictures/lifetimes/lifetime-chart.tsx';
import { PictureTabs } from '../pictures/picture-tabs.tsx';
import { viewsFor } from '../pictures/views.ts';
import type { Runner, Side } from '../runner/runner.ts';

const { Q, ZETAS } = reference.dilithium;
const CONTENDERS = CATALOG.filter(({ operation }) => operation.id === 'dilithium/modmul');
const METHODS = ['barrett', 'montgomery'];
const SIDE_NAMES = ['Left', 'Right'];
/** b is a twiddle factor of the NTT. */
const FIRST_OPERANDS = { a: 12345678, b: reference.modular.centred(ZETAS[2]!, Q) };

const CONTENDER: Codec<Entry> = {
  read: (text) => CONTENDERS.find((entry) => CONTENDER.write(entry) === text),
  write: ({ variant, cpu }) => `${variant.name}@${cpu}`,
};
const RACE = { name: 'race', codec: listOf(CONTENDER, METHODS.length), isPinned: true };

/** "Barrett" for `dilithium/modmul/barrett-approx`. */
const methodOf = (id: string): string =>
  id.replace(/^.*\/(\w)(\w*).*$/, (_, first: string, rest: string) => first.toUpperCase() + rest);

interface ContenderProps {
  readonly index: number;
  readonly sides: readonly Side[];
  readonly runner: Runner;
  readonly onChoose: (entry: Entry) => void;
}

function Contender({ index, sides, runner, onChoose }: ContenderProps): React.JSX.Element {
  const side = sides[index]!;
  const { recording } = side;
  const views = useMemo(() => [{ name: 'Registers', Picture: LifetimeChart }, ...viewsFor(recording)], [recording]);
  const onSeek = useCallback((position: number) => runner.seekSide(index, position), [runner, index]);
  const name = methodOf(recording.id);
  const isAmbiguous = sides.every((each) => methodOf(each.recording.id) === name);
  const picker = (
    <VariantPicker label={`${SIDE_NAMES[index]} variant`} entries={CONTENDERS} chosen={recording} onChange={onChoose} />
  );
  return (
    <MachinePanel name={isAmbiguous ? `${name} ${index + 1}` : name} side={side} picker={picker}>
      <PictureTabs views={views} side={side} onSeek={onSeek} />
    </MachinePanel>
  );
}

/** Two multiplications racing on the same operands: at first Barrett's and Montgomery's, on the chosen CPU. */
export function ComparisonPage({ cpu }: { readonly cpu: Cpu }): React.JSX.Element {
  const defaults = METHODS.map((method) => {
    const ofMethod = CONTENDERS.filter(({ variant }) => variant.name.startsWith(method));
    // Not every CPU has both methods.
    return ofMethod.find((entry) => entry.cpu === cpu) ?? ofMethod[0]!;
  });
  const [entries] = useLinkState(RACE, defaults);
  const choose = (chosen: readonly Entry[]): void =>
    navigate(linkWith({ ...NO_MOMENT, board: undefined, race: RACE.codec.write(chosen) }));
  const cores = [...new Set(entries.map((entry) => CPUS[entry.cpu].title))].join(' and ');
  const lead = (
    <>
      Two ways to compute <var>a</var>·<var>b</var> mod {decimal(Q)}, in real {cores} assembly, one instruction at a
      time.
    </>
  );

  return (
    <Explorer lead={lead} {...useInputs(entries, FIRST_OPERANDS)}>
      {(sides, runner) => (
        <CycleSpanContext value={Math.max(...sides.map(({ recording }) => recording.end.cycle))}>
          <div className="columns">
            {sides.map((_, index) => (
              <Contender
                key={index}
                index={index}
                sides={sides}
                runner={runner}
                onChoose={(entry) => choose(entries.with(index, entry))}
              />
            ))}
          </div>
        </CycleSpanContext>
      )}
    </Explorer>
  );
}
