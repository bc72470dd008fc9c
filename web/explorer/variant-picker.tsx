import type { Entry } from '../../library/index.ts';

interface VariantPickerProps {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly id: string;
  readonly onChange: (id: string) => void;
}

export function VariantPicker({ label, entries, id, onChange }: VariantPickerProps): React.JSX.Element {
  return (
    <select aria-label={label} value={id} onChange={(event) => onChange(event.target.value)}>
      {entries.map((entry) => (
        <option key={entry.id} value={entry.id}>
          {entry.variant.name}, {entry.variant.constantTime ? 'constant' : 'variable'} time
        </option>
      ))}
    </select>
  );
}
