import type { ReactNode } from 'react';
import { AcceleratorView } from './accelerator/accelerator-view.tsx';
import type { Subject } from './subjects.ts';
import { CircuitView } from './circuit/circuit-view.tsx';
import './hardware.css';

export interface HardwareViewProps {
  readonly id: string;
  /** Stands before the inputs. */
  readonly lead: ReactNode;
}

interface ViewProps extends Pick<HardwareViewProps, 'lead'> {
  readonly subject: Subject;
}

/** A circuit or the accelerator, on a page of its own or in prose. Its state is in the nearest address. */
export default function HardwareView({ subject: { id, isModel }, lead }: ViewProps): React.JSX.Element {
  const View = isModel ? AcceleratorView : CircuitView;
  return <View key={id} id={id} lead={lead} />;
}
