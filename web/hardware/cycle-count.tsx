import type { ReactNode } from 'react';
import { Digits } from '../numbers.tsx';
import '../explorer/machine-panel.css';

interface CycleCountProps {
  readonly name: string;
  readonly cycles: number;
  /** Says where the count comes from. */
  readonly children: ReactNode;
}

export function CycleCount({ name, cycles, children }: CycleCountProps): React.JSX.Element {
  return (
    <div className="machine-head">
      <strong className="hardware-name">{name}</strong>
      <div className="clock">
        <output aria-label="Cycles" aria-live="off">
          <Digits value={cycles} />
        </output>
        <p>{children}</p>
      </div>
    </div>
  );
}
