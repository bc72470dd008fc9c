import { oneOf } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { usePaperFigures } from '../paper-context.ts';
import { useRows } from './use-rows.ts';

const MEASURE = { name: 'measure', codec: oneOf(['all']) };

/** The reader has asked for every table, and not only for those that come near the screen. */
export const useWantsAll = (): boolean => useLinkState(MEASURE, undefined)[0] === 'all';

/** Measures the whole paper at once, and says how much of it we cover. */
export function Coverage(): React.JSX.Element {
  const figures = usePaperFigures();
  const [wanted, setWanted] = useLinkState(MEASURE, undefined);
  const { rows, problem } = useRows(figures, wanted === 'all');
  const isDone = rows.size === figures.length;
  const own = [...rows.values()].filter(({ ownWork, unit }) => ownWork && unit === 'cycles');
  const covered = own.filter(({ measured }) => measured !== null);
  const summary = `Done. We have a figure for ${covered.length} of the ${own.length} cycle counts that the paper gives for its own code.`;
  const status = isDone ? summary : wanted ? 'Measuring…' : 'Otherwise each is measured as you come to it.';
  return (
    <div className="coverage">
      <button onClick={() => setWanted('all')}>Measure every table now</button>
      {wanted && !isDone && <progress aria-label="Measuring every table" value={rows.size} max={figures.length} />}
      <p role="status" className={problem && 'problem'}>
        {problem ?? status}
      </p>
    </div>
  );
}
