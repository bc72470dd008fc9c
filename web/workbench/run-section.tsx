import { memo } from 'react';
import { Explorer } from '../explorer/explorer.tsx';
import type { EditableRequest } from '../explorer/use-inputs.ts';
import { RunView } from '../pages/entry-page.tsx';
import { PictureGuard } from '../pictures/picture-guard.tsx';
import type { Run } from './use-run.ts';

interface RunSectionProps {
  readonly inputs: EditableRequest;
  readonly run: Run;
}

/** It stays as it is while someone types, and drawing it anew would hold up each verdict. */
const ExploredRun = memo(function ExploredRun(props: EditableRequest & { readonly lead: string }): React.JSX.Element {
  return (
    <div className="run">
      <PictureGuard subject={props.request}>
        <Explorer {...props} heading="h2">
          {([side], runner) => <RunView side={side!} runner={runner} />}
        </Explorer>
      </PictureGuard>
    </div>
  );
});

export function RunSection({ inputs, run: { request, isOutdated } }: RunSectionProps): React.JSX.Element | undefined {
  const lead = isOutdated ? 'This is the last version that could be built.' : 'Step through it.';
  return request && <ExploredRun {...inputs} request={request} lead={lead} />;
}
