import { decimal } from '../numbers.tsx';
import type { Runner, Snapshot } from '../runner/runner.ts';
import './run-status.css';

interface RunStatusProps {
  readonly snapshot: Snapshot;
  readonly runner: Runner;
}

/** How far a long run has got, with a way to give it up and to start it again. */
export function RunStatus({ snapshot: { progress, isCancelled, sides }, runner }: RunStatusProps): React.ReactNode {
  if (!progress && !isCancelled) return null;
  const earlier = sides.length > 0 ? ' The run shown is the one before.' : '';
  const doing = progress?.charted === undefined ? 'Running…' : 'Profiling…';
  return (
    <div className="run-status">
      <button onClick={() => (progress ? runner.cancel() : runner.resume())}>
        {progress ? 'Cancel' : 'Start again'}
      </button>
      <p role="status">{progress ? doing : `Cancelled.${earlier}`}</p>
      {progress && (
        <>
          <progress aria-label="Progress" value={progress.charted} />
          <span>{decimal(progress.cycles)} cycles</span>
        </>
      )}
    </div>
  );
}
