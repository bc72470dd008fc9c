import { CPUS, type Entry } from '../../library/index.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { useInputs } from '../explorer/use-inputs.ts';
import { Race } from '../explorer/race.tsx';
import { RunView } from '../pages/entry-page.tsx';
import { SchemeInputs } from '../scheme/scheme-inputs.tsx';
import { SchemeView } from '../scheme/scheme-page.tsx';
import { SchemePreview } from '../scheme/scheme-preview.tsx';

interface LiveExplorerProps {
  readonly entries: readonly Entry[];
  /** The inputs come from the seed, and not from the operation's example. */
  readonly isSeeded: boolean;
}

export default function LiveExplorer({ entries, isSeeded }: LiveExplorerProps): React.JSX.Element {
  const { operation, cpu } = entries[0]!;
  const editable = useInputs(entries, isSeeded ? {} : operation.example);
  const View = operation.scheme ? SchemeView : RunView;
  const ofScheme = operation.scheme && {
    inputs: <SchemeInputs operation={operation} {...editable} />,
    Preview: SchemePreview,
  };
  const hasOneCpu = entries.every((entry) => entry.cpu === cpu);
  const names = entries.map((entry) => (hasOneCpu ? entry.variant.name : CPUS[entry.cpu].title));
  return (
    <Explorer lead={operation.title} heading="p" {...ofScheme} {...editable}>
      {(sides, runner) =>
        sides.length > 1 ? (
          <Race sides={sides} runner={runner} names={names} />
        ) : (
          <View side={sides[0]!} runner={runner} />
        )
      }
    </Explorer>
  );
}
