import { findBoard } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';
import { cpuOf, runLink, useRuns, type Run, type RunChoice } from './runs.ts';
import { useIsNear } from './use-is-near.ts';

interface MeasuredProps extends RunChoice {
  /** Counts only the cycles in this kind of region, such as `modmul`. */
  readonly region?: string;
  /** What to show in place of the cycles. */
  readonly read?: (run: Run) => number | bigint | string;
  /** The figure is divided by the same figure of this run: what differs from the first, such as its `id`. */
  readonly over?: Partial<RunChoice>;
}

/** A number in a sentence that comes from a run, and leads to it. */
export function Measured({ region, read, over, ...choice }: MeasuredProps): React.JSX.Element {
  const [link, isNear] = useIsNear<HTMLAnchorElement>();
  const { runs, problem } = useRuns(over ? [choice, { ...choice, ...over }] : [choice], isNear);
  const [value, divisor] = (runs ?? []).map(read ?? ((run) => (region ? run.regions[region]! : run.cycles)));
  const figure = divisor === undefined ? value : (Number(value) / Number(divisor)).toFixed(2);
  const failure = problem ?? (runs && value === undefined && `${choice.id} has no such figure.`);
  return (
    <a
      ref={link}
      className={failure ? 'problem' : 'measured'}
      href={runLink(choice)}
      aria-busy={!runs && !problem}
      title={`Measured in this browser: ${choice.id} on the ${findBoard(cpuOf(choice), choice.board).title}`}
    >
      {failure || (figure === undefined ? '…' : typeof figure === 'string' ? figure : decimal(figure))}
    </a>
  );
}
