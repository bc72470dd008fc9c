import { CPUS, type Entry } from '../../library/index.ts';

type Choice = Pick<Entry, 'id' | 'cpu'>;

interface VariantPickerProps {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly chosen: Choice;
  readonly onChange: (entry: Entry) => void;
}

const valueOf = ({ id, cpu }: Choice): string => `${id} ${cpu}`;

function timingOf({ variant }: Entry): string {
  if (variant.constantTime) return 'constant time';
  return variant.leaksOnlyAddresses ? 'secret addresses' : 'variable time';
}

/** Chooses among variants of one operation, grouped by CPU. */
export function VariantPicker({ label, entries, chosen, onChange }: VariantPickerProps): React.JSX.Element {
  const choose = (value: string): void => onChange(entries.find((entry) => valueOf(entry) === value)!);
  return (
    <select aria-label={label} value={valueOf(chosen)} onChange={(event) => choose(event.target.value)}>
      {[...new Set(entries.map(({ cpu }) => cpu))].map((cpu) => (
        <optgroup key={cpu} label={CPUS[cpu].title}>
          {entries
            .filter((entry) => entry.cpu === cpu)
            .map((entry) => (
              <option key={entry.id} value={valueOf(entry)}>
                {entry.variant.name}, {timingOf(entry)}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
