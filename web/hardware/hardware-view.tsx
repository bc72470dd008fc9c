import type { ReactNode } from 'react';
import { AcceleratorView } from './accelerator-view.tsx';
import type { Subject } from './subjects.ts';
import { UnitView } from './unit-view.tsx';
import './hardware.css';

interface ViewProps {
  readonly subject: Subject;
  readonly lead: ReactNode;
}

/** A circuit or the accelerator, on a page of its own or in prose. Its state is in the nearest address. */
export default function HardwareView({ subject: { id, isModel }, lead }: ViewProps): React.JSX.Element {
  const View = isModel ? AcceleratorView : UnitView;
  return <View key={id} id={id} lead={lead} />;
}
