import { CATALOG, CPUS, reference, type Cpu, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { Race } from '../explorer/race.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { NO_MOMENT } from '../explorer/use-linked-run.ts';
import { VariantPicker } from '../explorer/variant-picker.tsx';
import { linkWith, navigate } from '../links/address.ts';
import { listOf, type Codec } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';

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
        <Race
          sides={sides}
          runner={runner}
          names={sides.map(({ recording }) => methodOf(recording.id))}
          pickers={sides.map(({ recording }, index) => (
            <VariantPicker
              key={index}
              label={`${SIDE_NAMES[index]} variant`}
              entries={CONTENDERS}
              chosen={recording}
              onChange={(entry) => choose(entries.with(index, entry))}
            />
          ))}
        />
      )}
    </Explorer>
  );
}
