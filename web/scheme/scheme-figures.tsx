import type { RunResult, RunSummary } from '../../library/index.ts';
import { decimal, duration } from '../numbers.tsx';
import { inPageWords } from '../wording.ts';
import { attemptBlocks } from './blocks.ts';
import type { Show } from './use-chart.ts';
import { around, lengthOf } from './windows.ts';

type Figure = readonly [name: string, value: string, note: string];

function figuresOf({ board }: RunSummary, result: RunResult): Figure[] {
  const { cycles, hashShare = 0, regions, attempts, signing } = result;
  const figures: Figure[] = [
    ['Whole run', `${decimal(cycles)} cycles`, duration(cycles, board.clockHertz)],
    ['Hashing', `${(100 * hashShare).toFixed(1)}%`, `${decimal(regions.hash ?? 0)} cycles`],
    ['Stack', `${decimal(result.stackBytes)} bytes`, 'at its deepest'],
    ['RAM', `${decimal(result.ramBytes)} bytes`, `of ${decimal(board.ram.bytes)}, with the buffers`],
    ['Flash', `${decimal(result.flashBytes)} bytes`, 'code and tables'],
  ];
  if (attempts && signing)
    figures.push(['Attempts', `${attempts.length}`, `${signing.meanAttempts.toFixed(2)} on average`]);
  return figures;
}

/** What a run cost, and how it ended. */
export function SchemeFigures({ summary }: { readonly summary: RunSummary }): React.JSX.Element {
  const { result, ending } = summary;
  if (!result) return <p className="problem scheme-fault">{'fault' in ending && inPageWords(ending.fault.message)}</p>;
  const { valid } = result.outputs;
  const answer = valid === undefined ? 'Correct' : valid ? 'Valid' : 'Not valid';
  return (
    <dl className="scheme-figures">
      {figuresOf(summary, result).map(([name, value, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{value}</strong> {note}
          </dd>
        </div>
      ))}
      <div>
        <dt>Result</dt>
        <dd>
          <strong className={result.correct ? 'success' : 'problem'}>{result.correct ? answer : 'Wrong'}</strong>{' '}
          {result.problem ?? 'as in the reference'}
        </dd>
      </div>
    </dl>
  );
}

/** The chart has no room for every reason, so they are all listed here. */
export function Attempts({ summary, show }: { readonly summary: RunSummary; readonly show: Show }): React.ReactNode {
  return (
    summary.outline.length > 0 && (
      <ol className="attempts" aria-label="Attempts">
        {attemptBlocks(summary).map((block, index) => (
          <li key={index}>
            <button data-kind={block.kind} onClick={() => show(around(block), block.position)}>
              {block.labels[0]} <span>{decimal(lengthOf(block))} cycles</span>
            </button>
          </li>
        ))}
      </ol>
    )
  );
}
