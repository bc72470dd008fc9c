import { PARTS, type Part } from './modes.ts';

interface PartPickerProps {
  readonly part: Part;
  readonly onChange: (part: Part) => void;
}

export function PartPicker({ part, onChange }: PartPickerProps): React.JSX.Element {
  return (
    <label>
      Show{' '}
      <select value={part} onChange={(event) => onChange(event.target.value as Part)}>
        {Object.entries(PARTS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
