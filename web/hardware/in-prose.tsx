// The hardware's views and figures, for lessons and the papers' companions.

import { lazy, type ReactNode } from 'react';
import { FPGA, runCircuit, schedule } from '../../library/index.ts';
import { useAddress } from '../links/address.ts';
import type { Fields } from '../links/format.ts';
import { decimal } from '../numbers.tsx';
import { LiveFrame } from '../prose/live.tsx';
import { useAnswer } from '../use-answer.ts';
import { useIsNear } from '../prose/use-is-near.ts';
import { entryLink } from '../routes.ts';
import { subjectFor } from './subjects.ts';
import { workOf } from './accelerator/work.ts';

const HardwareView = lazy(() => import('./hardware-view.tsx'));

interface LiveHardwareProps {
  readonly id: string;
  /** Those of a link, such as `at`, `cores` or `pipeline`. */
  readonly fields?: Fields;
  /** A circuit's pictures by default, or its Verilog, or both. */
  readonly show?: 'picture' | 'code' | 'all';
  /** The caption. */
  readonly children?: ReactNode;
}

function PageLink({ id }: { readonly id: string }): React.JSX.Element {
  return (
    <a href={useAddress(({ fields }) => entryLink(id, FPGA, fields))}>
      <code>{id}</code> on the FPGA
    </a>
  );
}

export function LiveHardware({ id, fields = {}, show = 'picture', children }: LiveHardwareProps): React.JSX.Element {
  const subject = subjectFor(id)!;
  const view = <HardwareView subject={subject} lead={<p>{subject.title}</p>} />;
  return (
    <LiveFrame show={show} fields={fields} links={<PageLink id={subject.id} />} view={view}>
      {children}
    </LiveFrame>
  );
}

interface HardwareCyclesProps {
  readonly id: string;
  /** For the accelerator, what differs from bng21's design. */
  readonly cores?: number;
  readonly units?: number;
  readonly pipeline?: 'on' | 'off';
}

/** Cycles in a sentence, which lead to their simulation or their model. */
export function HardwareCycles({ id, cores, units, pipeline }: HardwareCyclesProps): React.JSX.Element {
  const { isModel } = subjectFor(id)!;
  const count = async (): Promise<number> => {
    if (!isModel) return (await runCircuit(id)).cycles;
    const { workload, latencies } = await workOf(id, { input: {}, seed: 1 });
    const design = { keccakCores: cores, arithmeticUnits: units, isPipelined: pipeline !== 'off' };
    return schedule(workload, latencies, design).cycles;
  };
  const link = entryLink(id, FPGA, { cores: cores?.toString(), units: units?.toString(), pipeline });
  const [anchor, isNear] = useIsNear<HTMLAnchorElement>();
  const { value, problem } = useAnswer(link, count, isNear);
  return (
    <a
      className={problem ? 'problem' : 'measured'}
      ref={anchor}
      href={link}
      aria-busy={!value && !problem}
      title={`${isModel ? 'Modelled' : 'Simulated'} in this browser: ${id} on the FPGA`}
    >
      {problem ?? (value ? decimal(value) : '…')}
    </a>
  );
}
