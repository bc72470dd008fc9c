import { useState } from 'react';
import { CATALOG, CPUS, reference, type Cpu } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { MachinePanel } from '../explorer/machine-panel.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { VariantPicker } from '../explorer/variant-picker.tsx';
import { decimal } from '../numbers.tsx';
import { LifetimeChart } from '../pictures/lifetime-chart.tsx';
import { lengthOf } from '../runner/runner.ts';

const { Q, ZETAS } = reference.dilithium;
const METHODS = ['Barrett', 'Montgomery'];
/** b is a twiddle factor of the NTT. */
const FIRST_OPERANDS = { a: 12345678, b: reference.modular.centred(ZETAS[2]!, Q) };

/** Barrett and Montgomery multiplication side by side, on the same operands. */
export function ComparisonPage({ cpu }: { readonly cpu: Cpu }): React.JSX.Element {
  const [chosen, setChosen] = useState<Readonly<Record<string, string>>>({});
  const choices = METHODS.map((method) =>
    CATALOG.filter((entry) => entry.cpu === cpu && entry.id.startsWith(`dilithium/modmul/${method.toLowerCase()}`)),
  );
  const ids = choices.map(
    (entries, side) => (entries.find(({ id }) => id === chosen[METHODS[side]!]) ?? entries[0]!).id,
  );
  const lead = (
    <>
      Two ways to compute <var>a</var>·<var>b</var> mod {decimal(Q)}, in real {CPUS[cpu].title} assembly, one
      instruction at a time.
    </>
  );

  return (
    <Explorer lead={lead} {...useInputs(ids, cpu, FIRST_OPERANDS)}>
      {(sides, runner) => (
        <div className="columns">
          {sides.map((side, index) => {
            const method = METHODS[index]!;
            const choose = (id: string): void => setChosen({ ...chosen, [method]: id });
            const picker = (
              <VariantPicker
                label={`${method} variant`}
                entries={choices[index]!}
                id={side.recording.id}
                onChange={choose}
              />
            );
            return (
              <MachinePanel key={method} name={method} side={side} picker={picker}>
                <LifetimeChart
                  recording={side.recording}
                  from={0}
                  to={lengthOf(side.recording)}
                  cycleSpan={Math.max(...sides.map(({ recording }) => recording.trace.steps.cycles.at(-1)!))}
                  position={side.state.instructions}
                  onSeek={(position) => runner.seekSide(index, position)}
                />
              </MachinePanel>
            );
          })}
        </div>
      )}
    </Explorer>
  );
}
