import { Explorer } from '../explorer/explorer.tsx';
import type { EditableRequest } from '../explorer/use-inputs.ts';
import { RunView } from '../pages/entry-page.tsx';
import { PictureGuard } from '../pictures/picture-guard.tsx';
import type { Run } from './use-run.ts';

interface RunSectionProps {
  readonly inputs: EditableRequest;
  readonly run: Run;
}

export function RunSection({ inputs, run: { request, isOutdated } }: RunSectionProps): React.JSX.Element | undefined {
  const lead = isOutdated ? 'This is the last version that could be built.' : 'Step through it.';
  return (
    request && (
      <div className="run">
        <PictureGuard subject={request}>
          <Explorer {...inputs} request={request} lead={lead} heading="h2">
            {([side], runner) => <RunView side={side!} runner={runner} />}
          </Explorer>
        </PictureGuard>
      </div>
    )
  );
}
