import { FPGA } from '../../library/index.ts';
import { navigate } from '../links/address.ts';
import { entryLink } from '../routes.ts';
import HardwareView from './hardware-view.tsx';
import { groupsOf, SUBJECTS, type Subject } from './subjects.ts';

export default function HardwarePage({ subject }: { readonly subject: Subject }): React.JSX.Element {
  const lead = (
    <div className="hardware-lead">
      <h1>
        {subject.title}, {subject.isModel ? 'on a model of an FPGA accelerator' : 'in real Verilog for an FPGA'}.
      </h1>
      <select
        aria-label="Operation"
        value={subject.id}
        onChange={({ target }) => navigate(entryLink(target.value, FPGA))}
      >
        {groupsOf(SUBJECTS).map(({ title, members }) => (
          <optgroup key={title} label={title}>
            {members.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </optgroup>
        ))}
      </select>
    </div>
  );
  return <HardwareView subject={subject} lead={lead} />;
}
